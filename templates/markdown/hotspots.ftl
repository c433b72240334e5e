<#-- The function and stack sections. In a comparison, rows have a baseline and rank by change. -->
<#import "common.ftl" as c>

<#macro sections hotspots comparing=false>
<#local noun = {"allocated": "bytes allocated", "unfreed": "unfreed bytes", "peak": "bytes live at the peak"}[hotspots.measure]>
<#local what = comparing?then("the change in " + noun, noun)>
<#assign compared = comparing>

## Hottest functions

### Self size
<@c.details "By ${what} where the function is the leaf">
<@functions hotspots.self.functions "Function"/>
<@categories hotspots.self/>
<@edges hotspots.self "Caller" "Who called each function when it was the leaf."/>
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
${figures(row)} <@stack row.path cell/> |
</#items>
<#if hotspots.stacks.rest??>
${figures(hotspots.stacks.rest)} ${count(hotspots.stacks.omitted)} more |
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
<@functions table.functions column/>
</#items>
</#list>
</#macro>

<#macro functions ranking column>
<#list ranking.rows>
<@head column + " | Location |" "---|---|"/>
<#items as row>
${figures(row)} ${cell(row.path[0].name)} | ${cell(row.path[0].location!)} |
</#items>
<#if ranking.rest??>
${figures(ranking.rest)} ${count(ranking.omitted)} more | |
</#if>
<#else>

None.
</#list>
</#macro>

<#macro head columns rules>

<#if compared>
| Change | Before | After | ${columns}
<#else>
| % | Size | Samples | ${columns}
</#if>
|--:|--:|--:|${rules}
</#macro>

<#function figures row>
  <#if compared>
    <#return "| ${change(row.size.bytes - row.baselineBytes)} | ${size(row.baselineBytes)} | ${c.approx(row.size)} |">
  </#if>
  <#return "| ${percent(row.share)} | ${c.approx(row.size)} | ${count(row.size.samples)} |">
</#function>

<#macro stack steps span><#list steps as step>${span(step.name)}<#if step.location??> (${span(step.location)})</#if><#sep> ← </#list></#macro>
