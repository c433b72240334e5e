<#-- One NMT report, or a series. -->
<#import "common.ftl" as c>
<#import "nmt-common.ftl" as n>
<#import "nmt-words.ftl" as w>
# Native Memory Tracking report

<#if findings?has_content>
<#import "process-section.ftl" as whole>
<@whole.opening/>

</#if>
<#if totals.committed.value??>
<@n.headline totals scale/>

</#if>
<#if timeline??>
Over ${c.plural(timeline.reports, "report")}<#if timeline.seconds??> and ${duration(timeline.seconds?last)}</#if>, from ${code(baseline[0])} to ${code(candidate[0])}, committed memory changed by **${(totals.committed.change??)?then(change(totals.committed.change), "an unknown amount")}**<#if timeline.committed?has_content> ${sparkline(timeline.committed, 24)}</#if>.${" "}<#rt>
</#if>
<@n.say w.opening()/>${"\n"}<#rt>
<@c.warnings warnings/>
<#if categories.rows?has_content>

## Categories
<#if timeline??>

${w.orderNote}
</#if>
<@n.categoryTable categories timeline??/>
</#if>
<#list w.hints()>

<#items as hint>
- <@n.say [hint]/>
</#items>
</#list>
<#if process??>
<#import "process-section.ftl" as whole>
<@whole.section process/>
</#if>
<@n.totalsSection totals timeline??/>
<@n.sites mallocSites mmapSites/>
<@n.footer limits/>
