<#-- The diagnosis and findings. markdown/findings-words.ftl has their words. -->
<#import "page.ftlh" as p>
<#import "parts.ftlh" as parts>
<#import "chart.ftlh" as chart>
<#import "process-parts.ftlh" as whole>
<#import "../markdown/common.ftl" as c>
<#import "../markdown/findings-words.ftl" as f>

<#-- Blocks that the collector has all freed by the end are in no graph of unfreed bytes. -->
<#function measureOf finding>
  <#return (finding.live?last > 0)?then("unfreed", "allocated")>
</#function>

<#-- What the flame graph opens on: the first finding or, without one, the first site named. -->
<#function lead>
  <#list findings?filter(each -> each.path??) as first>
    <#return {"path": first.path, "owner": first.owner, "measure": measureOf(first)}>
  </#list>
  <#list findings?has_content?then([], f.leadingSites()) as first>
    <#return {"path": first.site.path, "owner": first.site.owner, "measure": first.measure}>
  </#list>
  <#return {"path": [], "owner": "", "measure": (((totals.unfreed.bytes)!0) > 0)?then("unfreed", "allocated")}>
</#function>

<#function navigation>
  <#return findings?has_content?then({"findings": "Findings"}, {})>
</#function>

<#macro answer>
<section id="answer" class="card answer diagnosis-${diagnosis}">
<p id="verdict" class="verdict">${f.verdicts[diagnosis]}</p>
<p class="culprit"><@p.prose f.conclusion()?cap_first/><#list findings[0..*1]?filter(first -> f.place(first)?has_content) as first>, at <@parts.route f.place(first) measureOf(first) first.owner/></#list>.</p>
<#if f.caveat()?has_content><p class="note"><@p.prose f.caveat()/></p></#if>
<#nested>
</section>
</#macro>

<#macro section>
<#if !findings?has_content><#return></#if>
<@p.section "findings" "Findings">
<#list findings[0..*f.shownFindings] as each><@finding each each?counter/></#list>
<#list findings[[f.shownFindings, findings?size]?min..]>
<@p.details c.plural(findings?size - f.shownFindings, "smaller finding")>
<#items as each><@finding each f.shownFindings + each?counter/></#items>
</@p.details>
</#list>
</@p.section>
</#macro>

<#macro finding row number>
<article class="finding">
<div>
<h3>${number}. ${f.title(row)}: ${f.amount(row)}<span class="pace">${f.pace(row)}</span></h3>
<#if row.path??><p class="culprit"><@parts.site row measureOf(row)/></p></#if>
<p><@p.prose f.evidence(row)/></p>
<p class="note"><@p.prose f.advice(row)/></p>
<#if row.stack??>
<p><@parts.stackLink row.stack measureOf(row) row.owner/></p>
<@p.details "Full stack"><ol class="stack"><#list row.stack as step><li<#if step.own> class="own"</#if>><code>${line(c.step(step))}</code><@parts.source step/> <small>${line(step.location!)}</small></li></#list></ol></@p.details>
<#elseif row.resident??>
<p><a href="#process">Show the whole process</a></p>
</#if>
</div>
<#if !row.size??>
<@whole.overTime f.title(row) process.parts?filter(part -> part.kind == row.resident.part)/>
<#elseif row.born?? && (row.born?max > 0)>
<@chart.slices "When the blocks that remain were allocated" row.born row.owner timeline row.size.estimated true/>
<#else>
<@chart.slices "Live bytes" row.live row.owner timeline row.size.estimated/>
</#if>
</article>
</#macro>
