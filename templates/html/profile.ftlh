<#-- The report on one profile: the answer first, then the means to explore. -->
<#import "page.ftlh" as p>
<#import "parts.ftlh" as parts>
<#import "chart.ftlh" as chart>
<#import "explorer.ftlh" as e>
<#import "../markdown/common.ftl" as c>
<#assign frees = timeline?? held = frees?then("unfreed", "allocated")>
<#assign nmtBeside = .get_optional_template("nmt-beside.ftlh")>

<#macro exact amount noun>
<#if amount.estimated><#if amount.margin??>± ${size(amount.margin)}, </#if>about ${c.plural(amount.blocks, noun)} (${c.plural(amount.samples, "sample")})<#else>${count(amount.bytes)} bytes in ${c.plural(amount.blocks, noun)}</#if><#t>
</#macro>

<#macro where site measure=held><@parts.route site.path measure site.owner/><#if (site.callers > 0)> <span class="arrow">←</span> ${count(site.callers)} callers</#if></#macro>

<#macro course site><span class="badge<#if site.bytesPerSecond??> worse</#if>">${site.trend}<#if site.bytesPerSecond??>, ${rate(site.bytesPerSecond)}</#if></span></#macro>

<#macro finding label site measure=held>
<div class="finding">
<p class="label">${label}</p>
<p class="culprit"><@where site measure/></p>
<p><strong>${c.measured(site.totals[measure])}</strong> in <#if site.totals[measure].estimated>about </#if>${c.plural(site.totals[measure].blocks, (measure == "allocated")?then("call", "block"))} <#if measure == "unfreed"><@course site/></#if></p>
<#if measure == "unfreed" && site.hint??><p class="note"><@p.prose site.hint/></p></#if>
<#if site.live??><@chart.spark site.live site.owner/></#if>
</div>
</#macro>

<#-- measure: a component of a site's totals, or "shortLived". -->
<#macro siteTable id ranking measure heading owners=true>
<#local trends = measure == "unfreed" hints = []>
<#local rows = ranking.rows + ranking.rest???then([ranking.rest], [])>
<#local unfoldedRows = 6 folds = (rows?size > unfoldedRows + 2)>
<@p.table id "sites">
<thead><tr><th class="grow">Site</th><#if owners><th>Owner</th></#if><th class="number">${heading}</th><th class="number">${(trends || measure == "peak")?then("Blocks", "Calls")}</th><#if trends><th>Live over time</th><th>Trend</th></#if></tr></thead>
<#list rows as site>
<#local amount = site.totals[measure]!site.shortLived named = site.path?has_content>
<tr<#if folds && (site?index >= unfoldedRows)> class="folded"</#if>><td><#if named><@where site, (measure == "shortLived")?then("allocated", measure)/><#else>${count(ranking.omitted)} more</#if>
<#if trends && site.hint?? && !hints?seq_contains(site.hint)><#local hints += [site.hint]><p class="note"><@p.prose site.hint/></p></#if></td>
<#if owners><td><#if named><@parts.owner site.owner site.ownerTitle/></#if></td></#if>
<td class="number"><strong>${c.measured(amount)}</strong></td>
<td class="number" data-unit="${(trends || measure == "peak")?then("block", "call")}${(amount.blocks == 1)?then("", "s")}"><#if amount.estimated>~${count(amount.blocks)} <small>(${c.plural(amount.samples, "sample")})</small><#else>${count(amount.blocks)}</#if></td>
<#if trends><td><#if named><@chart.spark site.live site.owner/></#if></td><td><#if named><@course site/></#if></td></#if></tr>
</#list>
</@p.table>
<#if folds><button type="button" class="unfold scripted-only" data-unfolds="${id}">Show ${rows?size - unfoldedRows} more rows</button></#if>
</#macro>

<#-- A figure with a bar that compares it with the largest in its column. -->
<#macro meter text part whole tone><td class="meter"><div><span>${text}</span><@p.bar part whole tone/></div></td></#macro>

<#macro meterHead text><th class="meter"><div><span>${text}</span></div></th></#macro>

<#macro usageChart id heading rows>
<#local calls = rows?map(row -> row.allocated.blocks)?max allocated = rows?map(row -> row.allocated.bytes)?max>
<#local unfreed = rows?map(row -> (row.unfreed.bytes)!0)?max>
<@p.table id "usage">
<thead><tr><th>${heading}</th><@meterHead "Calls"/><@meterHead "Allocated"/><#if frees><@meterHead "Unfreed"/></#if></tr></thead>
<#list rows as row>
<tr><td><#nested row></td><@meter count(row.allocated.blocks) row.allocated.blocks calls "rest"/><@meter c.approx(row.allocated) row.allocated.bytes allocated "accent"/><#if frees><@meter c.approx(row.unfreed) row.unfreed.bytes unfreed "more"/></#if></tr>
</#list>
</@p.table>
</#macro>

<@p.page title="Native memory report" subject=parts.files(recording) scripts=e.scripts styles=["explorer"]
    sections={"sites": "Sites"} + frees?then({"timeline": "Timeline"}, {}) + {"explore": "Flame graph", "functions": "Functions"} + sizes?has_content?then({"threads": "Threads"}, {}) + {"recording": "Recording"}>
<dl class="figures">
<#if frees>
<@p.figure "Unfreed at the end" c.approx(totals.unfreed) "unfreed"><@exact totals.unfreed "block"/></@p.figure>
<@p.figure "Peak, at ${duration(timeline.peakSeconds)}" c.approx(totals.peak) "peak"><@exact totals.peak "block"/></@p.figure>
<#else>
<@p.figure "Unfreed at the end" "unknown" "unfreed">No frees were recorded</@p.figure>
<@p.figure "Peak" "unknown" "peak">No frees were recorded</@p.figure>
</#if>
<@p.figure "Allocated over ${duration(recording.seconds)}" c.approx(totals.allocated) "allocated"><@exact totals.allocated "call"/></@p.figure>
</dl>
<@p.warnings warnings/>

<div class="overview">
<section id="answer" class="card answer tone-application">
<#if totals.allocated.samples == 0>
<p class="culprit">The filters left nothing to report.</p>
<#elseif !frees>
<p class="culprit">This recording cannot show a leak.</p>
<#if answer.largest??><@finding "The application allocates most at" answer.largest/></#if>
<#elseif !answer.largest??>
<p class="culprit">The application freed everything that it was seen to allocate.</p>
<#elseif answer.largest.owner == "unknown">
<@finding "The code that holds the most cannot be named: its stack is missing from the recording" answer.largest/>
<#else>
<@finding "Most unfreed in the application" answer.largest/>
</#if>
<#if answer.growing??><@finding "Still growing" answer.growing/></#if>
<#if answer.jvm??><@finding "The JVM holds more: ${answer.jvm.ownerTitle}" answer.jvm/></#if>
<#if answer.atPeak??><@finding "Largest at the peak: ${answer.atPeak.ownerTitle}" answer.atPeak "peak"/></#if>
<#if (nmt.totals.committed.value)??>
<p class="note">Invisible to NMT: ${c.measured(nmt.profileOnly)} of the ${nmt.measure} bytes.</p>
<#elseif frees && owners?has_content && !(answer.largest.bytesPerSecond)?? && !answer.growing??>
<p class="note">If the process grew by more than this report shows, look beyond <code>malloc</code>: NMT covers the Java heap, metaspace and thread stacks.</p>
</#if>
<#if (recording.interval > 0)>
<p class="note">These are estimates from one sample per ${size(recording.interval)}, with 95% intervals.</p>
</#if>
<#if leftOut?has_content><p class="note">Filters apply: see <a href="#left-out">what they left out</a>.</p></#if>
</section>
<#list owners>
<section class="card" aria-label="Owners">
<@p.table "owners">
<thead><tr><th>Owner</th><@meterHead held?cap_first/><#if frees><th class="number">At peak</th><th class="number">Allocated</th></#if><th class="number wide-only">Calls</th></tr></thead>
<#items as owner>
<tr><td><@parts.owner owner.owner owner.title/></td><@meter c.approx(owner.totals[held]) owner.totals[held].bytes totals[held].bytes owner.owner/><#if frees><td class="number">${c.approx(owner.totals.peak)}</td><td class="number">${c.approx(owner.totals.allocated)}</td></#if><td class="number wide-only">${count(owner.totals.allocated.blocks)}</td></tr>
</#items>
</@p.table>
</section>
</#list>
</div>

<@p.section "sites" "${held?cap_first} memory by site" frees?then("The application's sites, from the allocating function back into your code. Only growth suggests a leak.", "")>
<#if sites.application.rows?has_content><@siteTable "application-sites" sites.application held held?cap_first false/><#else><p>None in the application.</p></#if>
<#if sites.others.rows?has_content><@p.details "Sites of the JVM and the profiler"><@siteTable "other-sites" sites.others held held?cap_first/></@p.details></#if>
<#if frees && sites.atPeak.rows?has_content><@p.details "Sites at the peak"><@siteTable "peak-sites" sites.atPeak "peak" "At peak"/></@p.details></#if>
<#if frees && sites.shortLived.rows?has_content><@p.details "Churn: blocks freed within 100 ms"><@siteTable "churn-sites" sites.shortLived "shortLived" "Short-lived"/></@p.details></#if>
</@p.section>

<#if frees>
<@p.section "timeline" "Live bytes over time">
<@p.choice "layers" "Stack by" {"owner": "By owner", "site": "By site"} "owner"/>
<div data-when="layers=owner"><@chart.live "Live bytes by owner" timeline chart.ownerLayers(layers.byOwner[0]) totals.peak/></div>
<#assign bySite = layers.bySite?map(site -> {"name": c.route(site.path, line), "values": site.live})>
<div class="long-names" data-when="layers=site" hidden><@chart.live "Live bytes by site" timeline bySite + [{"name": "Other sites", "tone": "rest", "values": layers.otherSites}] totals.peak/></div>
</@p.section>
</#if>
<#if nmtBeside.exists><@nmtBeside.include/></#if>

<@e.explorer frees recording.interval != 0/>

<#if sizes?has_content>
<div class="pair">
<@p.section "threads" "Threads" "By the thread that allocated, with pools grouped.">
<@usageChart "thread-chart" "Thread" threads.rows + threads.rest???then([threads.rest], []); thread>
<#if thread.name == "">${count(thread.names)} more<#else><code>${line(thread.name)}</code><#if (thread.names > 1)> × ${count(thread.names)}</#if></#if>
</@usageChart>
</@p.section>
<@p.section "sizes" "Allocation sizes" "By block size, in powers of two.">
<@usageChart "size-chart" "Up to" sizes; row><span class="number">${size(row.upToBytes)}</span></@usageChart>
</@p.section>
</div>
</#if>

<#if leftOut?has_content>
<@p.section "left-out" "Left out" "None of this is in the other figures."><@parts.filters leftOut/></@p.section>
</#if>

<@p.section "recording" "Recording">
<@parts.facts recording/>
<p class="note">Only <code>malloc</code> calls made while recording are counted: not the Java heap, thread stacks or other <code>mmap</code>.</p>
</@p.section>
</@p.page>
