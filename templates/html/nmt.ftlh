<#-- One NMT report, or a series. -->
<#import "page.ftlh" as p>
<#import "chart.ftlh" as chart>
<#import "nmt-parts.ftlh" as n>
<#import "../markdown/nmt-words.ftl" as w>
<#assign charted = (timeline.committed)?has_content>

<#-- The categories that grew most are stacked from the axis, where growth is easiest to see. -->
<#macro growthChart>
<#local shown = categories.rows?filter(row -> row.series?has_content && (row.series?max * 200 >= timeline.committed?max))[0..*7]>
<#local rest = []>
<#list timeline.committed as total>
<#local left = total>
<#list shown as row><#local left -= row.series[total?index]></#list>
<#local rest += [[left, 0]?max]>
</#list>
<#local layers = shown?map(row -> {"name": row.name, "values": row.series}) + [{"name": "Remaining categories", "tone": "rest", "values": rest}]>
<@chart.lines title="Committed bytes by category"
    series=layers + timeline.resident?has_content?then([{"name": "Resident (RSS)", "tone": "ink", "values": timeline.resident}], [])
    labels=timeline.seconds???then(timeline.seconds?map(time -> duration(time)), timeline.names?map(name -> line(name)))
    positions=timeline.seconds![]
    stacked=layers?size/>
</#macro>

<@p.page title="Native Memory Tracking" subject=timeline???then("${baseline[0]} → ", "") + candidate[0]
    sections=charted?then({"timeline": "Timeline"}, {}) + n.navigation()>
<@n.headline totals/>
<@p.warnings warnings/>
<section id="answer" class="card answer tone-application">
<#if !timeline??>
<#if leader??><p class="label">Largest outside the Java heap</p><p class="culprit"><code>${line(leader.name)}</code>: <strong>${w.now(leader.committed)}</strong></p></#if>
<p class="note">This is one moment: give two or more reports to see what grows.</p>
<#elseif leader??>
<p class="label">Grew most over ${count(timeline.reports)} reports</p>
<p class="culprit"><code>${line(leader.name)}</code>: <strong>${w.delta(leader.committed)}</strong></p>
<#if leader.meaning??><p class="note"><@p.prose leader.meaning/></p></#if>
<#else>
<p class="culprit">No category is known to have grown.</p>
</#if>
</section>
<#if charted><@p.section "timeline" "Committed bytes over time"><@growthChart/></@p.section></#if>
<@n.tables timeline?? timeline???then("By growth from the first report to the last.", "")/>
</@p.page>
