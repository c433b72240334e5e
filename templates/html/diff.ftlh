<#-- A baseline against a candidate. markdown/deltas.ftl has the wording. -->
<#import "page.ftlh" as p>
<#import "parts.ftlh" as parts>
<#import "chart.ftlh" as chart>
<#import "explorer.ftlh" as e>
<#import "../markdown/common.ftl" as c>
<#import "../markdown/deltas.ftl" as d>
<#assign sides = [baseline, candidate] sideNames = ["Baseline", "Candidate"]>
<#assign timed = baseline.timeline?? || candidate.timeline??>

<#-- The graph's measure that has a cause's figures. -->
<#function measureOf cause>
  <#return {"never closed": "stranded"}[d.measure(cause)]!d.measure(cause)>
</#function>

<#-- A thread or a class loader is the application's doing, but the JVM owns its blocks. -->
<#function ownerOf cause>
  <#return cause.objects???then("", cause.owner)>
</#function>

<#function lead>
  <#list causes.rows as first>
    <#return {"path": first.path, "owner": ownerOf(first), "measure": measureOf(first)}>
  </#list>
  <#return {"path": [], "owner": rules.includesJvm?then("", "application"), "measure": "allocated"}>
</#function>

<#-- Stacks and timelines of different runs cannot be made into a median. -->
<#function oneRun>
  <#if baseline.runs == 1 && candidate.runs == 1><#return ""></#if>
  <#return "This shows one run a side, the median in the application's total: ${c.files(baseline.recording, line)} → ${c.files(candidate.recording, line)}. Its figures can differ from the medians above.">
</#function>

<#macro where cause>
<#if cause.path?has_content><@parts.route cause.path measureOf(cause) ownerOf(cause)/><#else><@p.prose d.whole(cause)?cap_first/></#if><#t>
<@callers cause/><#t>
</#macro>

<#macro callers cause>
<#list cause.callers>${cause.path?has_content?then(" ← ", ": ")}<#items as caller><@parts.route [caller] measureOf(cause) ownerOf(cause)/><#sep>, </#items></#list><#t>
<#if (cause.moreCallers > 0)> and ${count(cause.moreCallers)} more</#if><#t>
</#macro>

<#macro figures delta measure counts=true>
<td class="unbroken">${measure}</td><td class="number" data-unit="before">${d.figure(delta.before, delta.beforeRange)}</td><td class="number" data-unit="after">${d.figure(delta.after, delta.afterRange)}</td>
<td class="number"><strong<#if counts && delta.standing == "real"> class="${(delta.bytes > 0)?then("worse", "better")}"</#if>>${difference(delta)}</strong></td><td class="number">${d.relative(delta)}</td>
</#macro>

<#function difference delta>
  <#return (delta.before.estimated || delta.after.estimated)?then("~", "") + change(delta.bytes)>
</#function>

<#macro excuse delta><td><#if d.excuse(delta) != ""><span class="badge"><@p.prose d.excuse(delta)/></span></#if></td></#macro>

<#macro head first reasons>
<thead><tr><th class="grow">${first}</th><th>Measure</th><th class="number">Before</th><th class="number">After</th><th class="number">Change</th><th class="number">%</th><#if reasons><th>Why not counted</th></#if></tr></thead>
</#macro>

<#macro causeTable id ranking reasons=false>
<@p.table id "sites">
<@head "Cause" reasons/>
<#list ranking.rows as cause>
<tr><td><@where cause/></td><@figures cause.change d.measure(cause)/><#if reasons><@excuse cause.change/></#if></tr>
</#list>
<#if (ranking.omitted > 0)><tr><td colspan="${reasons?then(7, 6)}">${count(ranking.omitted)} more</td></tr></#if>
</@p.table>
</#macro>

<#macro ownerTable id rows deciding>
<@p.table id "sites">
<@head "Owner" deciding/>
<#list rows as owner>
<#list owner.changes as delta>
<tr><td><#if delta?is_first><@parts.owner owner.owner owner.title/></#if></td><@figures delta delta.measure deciding/><#if deciding><@excuse delta/></#if></tr>
</#list>
</#list>
</@p.table>
</#macro>

<@p.page title="Native memory diff" subject="${d.files(baseline, line)} → ${d.files(candidate, line)}" scripts=e.scripts styles=["explorer"]
    sections={"causes": "Causes"} + timed?then({"timeline": "Timelines"}, {}) + {"explore": "Flame graph", "functions": "Functions", "recording": "Recordings"}>
<section id="answer" class="card answer ${verdict}">
<p id="verdict" class="verdict">${d.verdicts[verdict]}</p>
<p class="culprit"><@p.prose d.conclusion()?cap_first/><#list d.leading()?filter(first -> first.path?has_content) as first>, at <@parts.route d.place(first) measureOf(first) ownerOf(first)/><@callers first/></#list>.</p>
<#if d.caveat() != ""><p><@p.prose d.caveat()/></p></#if>
</section>
<@p.warnings warnings/>

<@p.section "causes" "Causes" d.method()>
<#list causes.rows[0..*d.toldCauses] as cause>
<article class="finding cause"><div>
<h3>${cause?counter}. <@p.prose d.summary(cause)?cap_first/></h3>
<p class="culprit"><@where cause/></p>
<p><@p.prose d.evidence(cause)/></p>
<#if cause.hint??><p class="note"><@p.prose cause.hint/></p></#if>
<#if cause.path?has_content><p><@parts.stackLink cause.path measureOf(cause) ownerOf(cause)/></p></#if>
</div></article>
<#else>
<p>None.</p>
</#list>
<#if causes.rows?has_content><@p.details "All causes", (causes.rows?size > d.toldCauses || causes.omitted > 0)><@causeTable "cause-table" causes/></@p.details></#if>
<#list sharedLeaks.rows>
<h3>${d.sharedTitle}</h3>
<ul id="shared-leaks"><#items as leak><li><@where leak/>: ${d.shared(leak)}</li></#items><#if (sharedLeaks.omitted > 0)><li>${count(sharedLeaks.omitted)} more</li></#if></ul>
</#list>
<#list moved.rows>
<h3>${d.movedTitle}</h3>
<@p.table "moves" "sites">
<thead><tr><th>From</th><th>To</th><th class="number">Allocated</th><th class="number">Stranded</th></tr></thead>
<#items as move>
<tr><td><@parts.route move.from "allocated"/></td><td><@parts.route move.to "allocated"/></td><td class="number" data-unit="allocated">${size(move.allocatedBytes)}</td><td class="number" data-unit="stranded">${move.unfreedBytes???then(size(move.unfreedBytes), "unknown")}</td></tr>
</#items>
<#if (moved.omitted > 0)><tr><td colspan="4">${count(moved.omitted)} more</td></tr></#if>
</@p.table>
</#list>
<#if doubtful.rows?has_content><@p.details d.doubtfulTitle()><@causeTable "doubts" doubtful true/></@p.details></#if>
<@p.details d.totalsTitle><@ownerTable "deciding" owners?filter(owner -> owner.decides) true/></@p.details>
<#assign others = owners?filter(owner -> !owner.decides)>
<#if others?has_content><@p.details d.undeciding()><@ownerTable "undeciding" others false/></@p.details></#if>
</@p.section>

<dl class="figures">
<#list owners[0].changes as delta>
<@p.figure "Application, ${delta.measure}" difference(delta) delta.measure>${d.figure(delta.before, delta.beforeRange)} → ${d.figure(delta.after, delta.afterRange)}<#if d.relative(delta) != "">, ${d.relative(delta)}</#if><#if d.excuse(delta) != ""><br><span class="badge"><@p.prose d.excuse(delta)/></span></#if><#if delta.measure == "peak"><br>${d.peakNote}</#if></@p.figure>
</#list>
</dl>

<#if timed>
<@p.section "timeline" "Live bytes over time" "Both charts have the same scales. " + oneRun()>
<div class="pair">
<#list sides as side>
<div>
<h3>${sideNames[side?index]}</h3>
<#if side.timeline??>
<@chart.live title="${sideNames[side?index]}: live bytes by owner" chart=charts[side?index] layers=chart.ownerLayers(charts[side?index]) peak=side.totals.peak
    estimated=side.recording.interval != 0 atLeast=sides?map(each -> (each.totals.peak.bytes)!0)?max/>
<#else>
<p class="note">Unknown: no frees were recorded.</p>
</#if>
</div>
</#list>
</div>
</@p.section>
</#if>

<@e.explorer frees=baseline.timeline?? && candidate.timeline?? lead=lead() comparing=true width=causes.rows?has_content?then("change", "both") note=oneRun()>
<p class="note" data-when="measure=stranded">What the verdict compares: the application's blocks that are stranded or in a pool, and all that were never closed, even if the garbage collector freed them.</p>
<p class="note" data-when="measure=peak">All owners are shown at the peak of the process, and the application alone at its own. ${d.peakNote}</p>
</@e.explorer>

<@p.section "recording" "Recordings">
<div class="pair">
<#list sides as side>
<div>
<h3>${sideNames[side?index]}: ${d.runs(side)}</h3>
<#if (side.runs > 1)><p class="files">${d.files(side, line)}</p><h4>The median run</h4></#if>
<@parts.facts side.recording/>
<#if side.leftOut?has_content><h4>Left out</h4><@parts.filters side.leftOut/></#if>
</div>
</#list>
</div>
</@p.section>
</@p.page>
