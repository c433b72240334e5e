<#-- A baseline against a candidate: the verdict, its causes, and the means to explore. -->
<#import "page.ftlh" as p>
<#import "parts.ftlh" as parts>
<#import "chart.ftlh" as chart>
<#import "explorer.ftlh" as e>
<#import "../markdown/common.ftl" as c>
<#import "../markdown/deltas.ftl" as d>
<#assign several = (baseline.runs > 1 || candidate.runs > 1)>
<#assign sides = [baseline, candidate] sideNames = ["Baseline", "Candidate"]>
<#assign timed = baseline.timeline?? || candidate.timeline??>

<#function direction bytes>
  <#return (bytes > 0)?then("worse", (bytes < 0)?then("better", ""))>
</#function>

<#macro where cause>
<#if cause.owner != "application">${cause.ownerTitle}<#return></#if>
<#if cause.path?has_content><@parts.route cause.path cause.change.measure cause.owner/><#else>The application as a whole</#if><#t>
<#list cause.callers>${cause.path?has_content?then(" ← ", ": ")}<#items as caller><@parts.route [caller] cause.change.measure cause.owner/><#sep>, </#items></#list><#t>
<#if (cause.moreCallers > 0)> and ${count(cause.moreCallers)} more</#if><#t>
</#macro>

<#macro side amount spread unit><td class="number" data-unit="${unit}">${c.measured(amount)}<#if several> <small>(spread ${size(spread)})</small></#if></td></#macro>

<#macro figures delta counts=true>
<td>${delta.measure}</td><@side delta.before delta.beforeSpread "before"/><@side delta.after delta.afterSpread "after"/>
<td class="number"><strong<#if counts && delta.standing == "real"> class="${direction(delta.bytes)}"</#if>>${change(delta.bytes)}</strong></td><td class="number">${d.relative(delta)}</td>
</#macro>

<#macro head first>
<thead><tr><th class="grow">${first}</th><th>Measure</th><th class="number">Before</th><th class="number">After</th><th class="number">Change</th><th class="number">%</th><#nested></tr></thead>
</#macro>

<#macro causeTable id ranking doubts=false>
<@p.table id "sites">
<@head "Cause"><#if doubts><th>Why not counted</th></#if></@head>
<#list ranking.rows as cause>
<tr><td><@where cause/></td><@figures cause.change/><#if doubts><td><span class="badge">${cause.change.standing}</span></td></#if></tr>
</#list>
<#if (ranking.omitted > 0)><tr><td colspan="${doubts?then(7, 6)}">${count(ranking.omitted)} more</td></tr></#if>
</@p.table>
</#macro>

<#macro ownerTable id rows>
<@p.table id "sites">
<@head "Owner"/>
<#list rows as owner>
<#list owner.changes as delta>
<tr><td><#if delta?is_first><@parts.owner owner.owner owner.title/></#if></td><@figures delta owner.decides/></tr>
</#list>
</#list>
</@p.table>
</#macro>

<@p.page title="Native memory diff" subject="${c.files(baseline.recording, line)} → ${c.files(candidate.recording, line)}" scripts=e.scripts styles=["explorer"]
    sections={"causes": "Causes"} + timed?then({"timeline": "Timelines"}, {}) + {"explore": "Flame graph", "functions": "Functions", "recording": "Recordings"}>
<section id="answer" class="card answer ${verdict}">
<p id="verdict" class="verdict">${verdict?replace("-", " ")?cap_first}</p>
<#if verdict == "inconclusive">
<p>An input is damaged or incomplete, so the figures below may mislead.</p>
<#elseif verdict == "no-change">
<p>${d.conclusion()?cap_first}.</p>
<#else>
<#assign first = causes.rows[0]>
<p class="culprit"><strong>${change(first.change.bytes)} ${(first.change.measure == "peak")?then("at the peak", first.change.measure)}</strong> in <@where first/></p>
<#if first.hint??><p class="note"><@p.prose first.hint/></p></#if>
</#if>
</section>
<@p.warnings warnings/>
<dl class="figures">
<#list owners[0].changes as delta>
<@p.figure "Application, ${delta.measure}" change(delta.bytes) delta.measure>${c.measured(delta.before)} → ${c.measured(delta.after)}<#if d.relative(delta) != ""> (${d.relative(delta)})</#if></@p.figure>
</#list>
</dl>

<@p.section "causes" "Causes" d.method()>
<#if causes.rows?has_content><@causeTable "cause-table" causes/><#else><p>None.</p></#if>
<#list moved.rows>
<h3>Moved, and so not counted</h3>
<@p.table "moves" "sites">
<thead><tr><th>From</th><th>To</th><th class="number">Allocated</th><th class="number">Unfreed</th></tr></thead>
<#items as move>
<tr><td><@parts.route move.from "allocated"/></td><td><@parts.route move.to "allocated"/></td><td class="number" data-unit="allocated">${size(move.allocatedBytes)}</td><td class="number" data-unit="unfreed">${move.unfreedBytes???then(size(move.unfreedBytes), "unknown")}</td></tr>
</#items>
<#if (moved.omitted > 0)><tr><td colspan="4">${count(moved.omitted)} more</td></tr></#if>
</@p.table>
</#list>
<#if doubtful.rows?has_content>
<@p.details "${c.plural(doubtful.rows?size + doubtful.omitted, 'other change')}, not counted"><@causeTable "doubts" doubtful true/></@p.details>
</#if>
<@p.details "The totals that decide the verdict"><@ownerTable "deciding" owners?filter(owner -> owner.decides)/></@p.details>
<#assign others = owners?filter(owner -> !owner.decides)>
<#if others?has_content><@p.details d.undeciding()><@ownerTable "undeciding" others/></@p.details></#if>
</@p.section>

<#if timed>
<@p.section "timeline" "Live bytes over time" "Both charts have the same scales.">
<div class="pair">
<#list sides as run>
<div>
<h3>${sideNames[run?index]}</h3>
<#if run.timeline??>
<@chart.live title="${sideNames[run?index]}: live bytes by owner" chart=charts[run?index] layers=chart.ownerLayers(charts[run?index]) peak=run.totals.peak
    estimated=run.recording.interval != 0 atLeast=sides?map(each -> (each.totals.peak.bytes)!0)?max/>
<#else>
<p class="note">Unknown: no frees were recorded.</p>
</#if>
</div>
</#list>
</div>
</@p.section>
</#if>

<@e.explorer frees=baseline.timeline?? && candidate.timeline?? comparing=true
    lead=causes.rows?map(cause -> {"path": cause.path, "owner": cause.owner, "measure": cause.change.measure})?first!{"path": [], "owner": rules.includesJvm?then("", "application"), "measure": "unfreed"}
    width=causes.rows?has_content?then("change", "both")/>

<@p.section "recording" "Recordings">
<div class="pair">
<#list sides as run>
<div>
<h3>${sideNames[run?index]}<#if (run.runs > 1)>, the median of ${run.runs} runs</#if></h3>
<@parts.facts run.recording/>
<#if run.leftOut?has_content><h4>Left out</h4><@parts.filters run.leftOut/></#if>
</div>
</#list>
</div>
</@p.section>
</@p.page>
