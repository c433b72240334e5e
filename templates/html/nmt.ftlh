<#-- One NMT report, or a series. -->
<#import "page.ftlh" as p>
<#import "chart.ftlh" as chart>
<#import "nmt-parts.ftlh" as n>
<#import "findings.ftlh" as found>
<#import "process-parts.ftlh" as whole>
<#import "../markdown/nmt-words.ftl" as w>
<#assign charted = (timeline.committed)?has_content>

<#-- The categories that moved most are stacked from the axis, where that is easiest to see. -->
<#macro growthChart>
<#local layers = timeline.layers + [{"name": "Remaining categories", "tone": "rest", "values": timeline.remaining}]>
<@chart.lines title="Committed bytes by category"
    series=layers + timeline.resident?has_content?then([{"name": "Resident (RSS)", "tone": "ink", "values": timeline.resident}], [])
    labels=timeline.seconds???then(timeline.seconds?map(time -> duration(time)), timeline.names?map(name -> line(name)))
    positions=timeline.seconds![]
    stacked=layers?size/>
</#macro>

<@p.page title="Native Memory Tracking" subject=timeline???then("${baseline[0]} → ", "") + candidate[0]
    sections=found.navigation() + charted?then({"timeline": "Timeline"}, {}) + process???then({"process": "Process"}, {}) + n.navigation()>
<#if findings?has_content><@found.answer/></#if>
<@p.warnings warnings/>
<@found.section/>
<@n.headline totals/>
<section id="${findings?has_content?then("nmt", "answer")}" class="card answer tone-application">
<#if timeline??><p class="label">Over ${count(timeline.reports)} reports</p></#if>
<@n.statements/>
</section>
<#if charted><@p.section "timeline" "Committed bytes over time"><@growthChart/></@p.section></#if>
<#if process??><@whole.section/></#if>
<@n.tables timeline?? timeline???then(w.orderNote, "")/>
</@p.page>
