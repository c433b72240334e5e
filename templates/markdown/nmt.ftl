<#-- One NMT report, or a series. -->
<#import "common.ftl" as c>
<#import "nmt-common.ftl" as n>
<#import "nmt-words.ftl" as w>
# Native Memory Tracking report

<@n.headline totals scale/>

<#if timeline??>
Over ${c.plural(timeline.reports, "report")}<#if timeline.seconds??> and ${duration(timeline.seconds?last)}</#if>, from ${code(baseline[0])} to ${code(candidate[0])}, committed memory changed by **${(totals.committed.change??)?then(change(totals.committed.change), "an unknown amount")}** ${sparkline(timeline.committed, 24)}.<#rt>
<#if leader??>
 **Grew most:** ${code(leader.name)}, by ${w.delta(leader.committed)}.<#if leader.meaning??> ${leader.meaning}</#if><#rt>
<#else>
 **No category is known to have grown.**<#rt>
</#if>
<#else>
<#if leader??>**Largest outside the Java heap:** ${code(leader.name)}, with ${w.now(leader.committed)}. </#if>${code(candidate[0])} shows one moment: give two or more reports to see what grows.<#rt>
</#if>

<@c.warnings warnings/>
<#if categories.rows?has_content>

## Categories<#if timeline??> by growth</#if>
<@n.categoryTable categories timeline??/>
</#if>
<#if timeline??>
<#list categories.rows?filter(row -> row.meaning?? && row.name != (leader.name)! && (row.committed.change!0) >= 262144)>

<#items as row>
- ${code(row.name)}: ${row.meaning}
</#items>
</#list>
</#if>

## Totals
<@n.totalsTable totals timeline??/>
<@n.sites mallocSites mmapSites/>
<@n.footer limits/>
