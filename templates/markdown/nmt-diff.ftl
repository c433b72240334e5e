<#-- Two NMT reports compared, or NMT's own diff output, as a pull-request comment. -->
<#import "common.ftl" as c>
<#import "nmt-common.ftl" as n>
<#import "nmt-words.ftl" as w>
# Native Memory Tracking: ${verdict?replace("-", " ")}

<#if verdict == "inconclusive">
**No verdict:** a report is incomplete or unsound, so the figures below may mislead.<#rt>
<#elseif leader??>
**${verdict?cap_first}: ${w.delta(leader.committed)} committed** in ${code(leader.name)}.<#if verdict == "regression" && leader.meaning??> ${leader.meaning}</#if><#rt>
<#else>
**No change** that counts in any category's committed bytes.<#rt>
</#if>
<#list categories.rows?filter(row -> (row.standing!) == "jvm")>
 The JVM's own memory, which does not decide: <#items as row>${code(row.name)} ${w.delta(row.committed)}<#sep>, </#items>.<#rt>
</#list>


From ${w.side(baseline, code)} to ${w.side(candidate, code)}: committed ${totals.committed.value???then(w.withDelta(totals.committed), "unknown")}<#if totals.malloc.value??>, malloc ${w.withDelta(totals.malloc)}<#if totals.blocks.value??> in ${w.withDelta(totals.blocks, "count")} outstanding blocks</#if>${totals.derived?then(", derived", "")}</#if>.
<@c.warnings warnings/>
<@n.categoryTable categories true/>

${w.ruleNote(rules, baseline?size + candidate?size)}

## Totals
<@n.totalsTable totals true/>
<@n.sites mallocSites mmapSites/>
<@n.footer limits/>
