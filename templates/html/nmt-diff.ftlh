<#-- Two NMT reports compared, or NMT's own diff output. -->
<#import "page.ftlh" as p>
<#import "nmt-parts.ftlh" as n>
<#import "../markdown/nmt-words.ftl" as w>
<#assign rule><@p.prose w.ruleNote(rules, baseline?size + candidate?size)/></#assign>
<@p.page title="Native Memory Tracking diff" subject="${w.side(baseline, line)} → ${w.side(candidate, line)}" sections=n.navigation()>
<section id="answer" class="card answer ${verdict}">
<p id="verdict" class="verdict">${verdict?replace("-", " ")?cap_first}</p>
<@n.statements/>
</section>
<@p.warnings warnings/>
<@n.headline totals/>
<@n.tables true rule/>
</@p.page>
