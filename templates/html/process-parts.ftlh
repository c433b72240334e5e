<#-- The account of the whole process, within any page. markdown/process-words.ftl has its words. -->
<#import "page.ftlh" as p>
<#import "chart.ftlh" as chart>
<#import "../markdown/process-words.ftl" as pw>

<#-- Some parts of resident memory over the readings, stacked, under any further lines. -->
<#macro overTime title rows lines=[]>
<#local timed = axes.readings?has_content>
<@chart.lines title=title
    series=rows?map(row -> {"name": row.title, "tone": row.kind, "values": row.series}) + lines
    labels=timed?then(axes.readings?map(time -> chart.moment(time)), (1..process.series?size)?map(number -> "Reading ${number}"))
    positions=axes.readings during=axes.resident stacked=rows?size estimated=!process.measured/>
</#macro>

<#macro section>
<#local grows = process.growth?? largest = process.parts?map(row -> row.bytes)?max>
<@p.section "process" "The whole process" pw.summary(process)>
<@p.table "parts">
<thead><tr><th>Part</th><@p.meterHead "Resident"/><#if grows><th class="number">Change</th></#if><th class="wide-only"></th></tr></thead>
<#list process.parts as row>
<tr><td><span class="owner"><@p.swatch row.kind/>${row.title}</span></td><@p.meter size(row.bytes) row.bytes largest row.kind/><#if grows><td class="number">${change(row.growth)}</td></#if>
<td class="note"><#if row.kind == "mapped-files"><#list process.mappedFiles[0..*3] as file><code>${line(file.name)}</code> ${size(file.bytes)}<#sep>, </#list><#else><@p.prose pw.meaning(row, process)/></#if></td></tr>
</#list>
</@p.table>
<#list pw.notes(process) as note><p class="note"><@p.prose note/></p></#list>
<#if grows>
<#-- What grew most lies on the axis, where that is easiest to see. -->
<@overTime "Resident memory by part", process.parts?sort_by("growth")?reverse,
    axes.reachesLimit?then([{"name": "Container limit", "tone": "limit", "values": process.series?map(point -> process.limit)}], [])/>
</#if>
</@p.section>
</#macro>
