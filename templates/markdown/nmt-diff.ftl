<#-- Two NMT reports compared, or NMT's own diff output, as a pull-request comment. -->
<#import "common.ftl" as c>
<#import "nmt-common.ftl" as n>
<#import "nmt-words.ftl" as w>
# Native Memory Tracking: ${verdict?replace("-", " ")}

<@n.say w.opening()/>${"\n"}
From ${w.side(baseline, code)} to ${w.side(candidate, code)}: committed ${totals.committed.value???then(w.withDelta(totals.committed), "unknown")}<#if totals.malloc.value??>, malloc ${w.withDelta(totals.malloc)}<#if totals.blocks.value??> in ${w.withDelta(totals.blocks, "count")} outstanding blocks</#if>${totals.derived?then(", derived", "")}</#if>.
<@c.warnings warnings/>
<@n.categoryTable categories true/>

${w.ruleNote(rules, baseline?size + candidate?size)}
<@n.totalsSection totals true/>
<@n.sites mallocSites mmapSites/>
<@n.footer limits/>
