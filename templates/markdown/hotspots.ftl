<#-- The function and stack sections. In a comparison, rows have a baseline and rank by change. -->
<#import "common.ftl" as c>

<#assign callersNote = "Self is what each function allocated itself under that caller. Total includes all that it called.">

<#macro sections hotspots comparing=false>
<#local noun = {"allocated": "bytes allocated", "unfreed": "unfreed bytes", "peak": "bytes live at the peak"}[hotspots.measure]>
<#local what = comparing?then("the change in " + noun, noun)>
<#assign compared = comparing>

## Hottest functions

### Self size
<@c.details "By ${what} where the function is the leaf">
<@functions hotspots.self.functions "Function"/>
<@categories hotspots.self/>
<@edges hotspots.self "Caller" callersNote/>
</@c.details>

### Total size
<@c.details "By ${what} in the function and everything it calls">
<@functions hotspots.total.functions "Function"/>
<@categories hotspots.total/>
<@edges hotspots.total "Callee" "What each function called. With recursion, shares can add up to over 100%."/>
</@c.details>

## Hottest call stacks
<@c.details "By ${what}, leaf first">
<#if hotspots.commonStack?has_content>

Common call stack: <@stack hotspots.commonStack code/>
</#if>
<#list hotspots.stacks.rows>
<@head "Call stack |" "---|"/>
<#items as row>
| ${figures(row, compared)?join(" | ")} | <@stack row.path cell/> |
</#items>
<#if hotspots.stacks.rest??>
| ${figures(hotspots.stacks.rest, compared)?join(" | ")} | ${count(hotspots.stacks.omitted)} more |
</#if>
<#else>

None.
</#list>
</@c.details>
</#macro>

<#macro categories tables>
<#list tables.byOwner>

#### Categories
<#items as owner>

##### ${owner.title}
<@functions owner.functions "Function"/>
</#items>
</#list>
</#macro>

<#macro edges tables column caption>
<#list tables.edges>

#### ${column}s

${caption}
<#items as table>

##### <@stack [table.function] code/>
<@functions table.functions column table.totals/>
</#items>
</#list>
</#macro>

<#-- With totals, the rows are callers. -->
<#macro functions ranking column totals=[]>
<#list ranking.rows>
<@head column + " | Location |" "---|---|" totals?has_content/>
<#items as row>
| ${figures(row, compared, totals[row?index]!)?join(" | ")} | ${cell(row.path[0].name)} | ${cell(row.path[0].location!)} |
</#items>
<#if ranking.rest??>
| ${figures(ranking.rest, compared)?join(" | ")} | ${count(ranking.omitted)} more | |
</#if>
<#else>

None.
</#list>
</#macro>

<#macro head columns rules totalled=false>
<#local names = headings(compared, totalled)>

| ${names?join(" | ")} | ${columns}
|<#list names as name>--:|</#list>${rules}
</#macro>

<#-- The columns of figures(). The HTML page has them too. -->
<#function headings comparing totalled>
  <#if comparing><#return [totalled?then("Self change", "Change"), "Before", "After"] + totalled?then(["Total change"], [])></#if>
  <#return ["%", totalled?then("Self", "Size"), "Samples"] + totalled?then(["Total"], [])>
</#function>

<#function figures row comparing total="">
  <#if comparing>
    <#return [difference(row), size(row.baselineBytes), c.approx(row.size)] + total?has_content?then([difference(total)], [])>
  </#if>
  <#return [percent(row.share), c.approx(row.size), count(row.size.samples)] + total?has_content?then([c.approx(total.size)], [])>
</#function>

<#function difference row>
  <#return change(row.size.bytes - row.baselineBytes)>
</#function>

<#macro stack steps span><#list steps as step>${span(step.name)}<#if step.location??> (${span(step.location)})</#if><#sep> ← </#list></#macro>
