<#-- Readings of a process, with neither a recording nor NMT. -->
<#import "page.ftlh" as p>
<#import "../markdown/findings-words.ftl" as f>
<#import "../markdown/process-words.ftl" as pw>
<@p.page title="Process memory report">
<@p.warnings warnings/>
<section id="answer" class="card answer tone-application">
<p class="culprit"><strong>${f.verdicts[diagnosis]}:</strong> <@p.prose f.conclusion()/>.</p>
<#list findings[0..*f.shownFindings] as finding>
<p class="label">${f.title(finding)}: ${f.amount(finding)}${f.pace(finding)}</p>
<p><@p.prose f.evidence(finding) + " " + f.advice(finding)/></p>
<#else>
<p><@p.prose f.caveat()/></p>
</#list>
</section>
<@p.section "process" "The whole process" pw.summary(process)>
<@p.table "parts">
<thead><tr><th>Part</th><th class="number">Resident</th><#if process.growth??><th class="number">Change</th></#if><th class="grow"></th></tr></thead>
<#list process.parts as row>
<tr><td>${row.title}</td><td class="number">${size(row.bytes)}</td><#if row.growth??><td class="number">${change(row.growth)}</td></#if><td><@p.prose pw.meaning(row, process)/></td></tr>
</#list>
</@p.table>
<#list pw.notes(process) as note><p class="note"><@p.prose note/></p></#list>
</@p.section>
</@p.page>
