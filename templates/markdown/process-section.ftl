<#-- The account of the whole process, within any report. -->
<#import "process-words.ftl" as pw>
<#import "findings-words.ftl" as f>

<#-- The first screen, when there is no recording. The nested text follows its first line. -->
<#macro opening>
**${f.verdicts[diagnosis]}:** ${f.conclusion()}.
<#nested>
<#list findings[0..*f.shownFindings] as finding>

**${finding?counter}. ${f.title(finding)}: ${f.amount(finding)}**${f.pace(finding)}

${f.evidence(finding)} ${f.advice(finding)}
</#list>
<#if !findings?has_content>

${f.caveat()}
</#if>
</#macro>

<#macro section process>
<#local grows = process.growth??>

## The whole process

${pw.summary(process)}

| Part | Resident |${grows?then(" Change | Over the readings |", "")} |
|---|--:|${grows?then("--:|---|", "")}---|
<#list process.parts as row>
| ${row.title} | ${size(row.bytes)} |<#if grows> ${change(row.growth)} | ${sparkline(row.series, 12)} |</#if> <#if row.kind == "mapped-files"><#list process.mappedFiles[0..*3] as file>${cell(file.name)} ${size(file.bytes)}<#sep>, </#list><#else>${pw.meaning(row, process)}</#if> |
</#list>
<#list pw.notes(process)>

<#items as note>${note}<#sep> </#items>
</#list>
</#macro>
