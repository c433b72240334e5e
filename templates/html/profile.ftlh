<#-- The report on one profile: the answer first, then the means to explore. -->
<#import "page.ftlh" as p>
<#import "parts.ftlh" as parts>
<#import "chart.ftlh" as chart>
<#import "explorer.ftlh" as e>
<#import "findings.ftlh" as found>
<#import "process-parts.ftlh" as whole>
<#import "../markdown/common.ftl" as c>
<#import "../markdown/findings-words.ftl" as f>
<#import "../markdown/profile-words.ftl" as words>
<#assign frees = timeline?? held = frees?then("unfreed", "allocated")>
<#assign estimated = recording.interval != 0 lead = found.lead()>
<#assign besideNmt = (nmt.categories.rows)?has_content || (nmt.totals.committed.value)??>

<#macro exact amount noun>
<#if !amount.estimated>${count(amount.bytes)} bytes in <#elseif amount.margin??>± ${size(amount.margin)}, </#if>${words.blocks(amount, noun)}<#t>
</#macro>

<#macro course site><span class="badge<#if site.bytesPerSecond??> worse</#if>">${words.course(site)}</span></#macro>

<#macro leadingSite label site measure>
<div class="leader">
<p class="label">${label}</p>
<p class="culprit"><@parts.site site measure/></p>
<p><strong>${c.measured(site.totals[measure])}</strong> in ${words.blocks(site.totals[measure], (measure == "allocated")?then("call", "block"))} <#if measure == "unfreed"><@course site/></#if></p>
<#if measure == "unfreed"><@chart.spark site.live site.owner/></#if>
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
<tr<#if folds && (site?index >= unfoldedRows)> class="folded"</#if>><td><#if named><@parts.site site, (measure == "shortLived")?then("allocated", measure)/><#else>${count(ranking.omitted)} more</#if>
<#if trends && site.hint?? && !hints?seq_contains(site.hint)><#local hints += [site.hint]><p class="note"><@p.prose site.hint/></p></#if></td>
<#if owners><td><#if named><@parts.owner site.owner site.ownerTitle/></#if></td></#if>
<td class="number"><strong>${c.measured(amount)}</strong></td>
<td class="number" data-unit="${(trends || measure == "peak")?then("block", "call")}${(amount.blocks == 1)?then("", "s")}">${words.few(amount)}</td>
<#if trends><td><#if named><@chart.spark site.live site.owner/></#if></td><td><#if named><@course site/></#if></td></#if></tr>
</#list>
</@p.table>
<#if folds><button type="button" class="unfold scripted-only" data-unfolds="${id}">Show ${rows?size - unfoldedRows} more rows</button></#if>
</#macro>

<#macro usageChart id heading rows>
<#local calls = rows?map(row -> row.allocated.blocks)?max allocated = rows?map(row -> row.allocated.bytes)?max>
<#local unfreed = rows?map(row -> (row.unfreed.bytes)!0)?max>
<@p.table id "usage">
<thead><tr><th>${heading}</th><@p.meterHead "Calls"/><@p.meterHead "Allocated"/><#if frees><@p.meterHead "Unfreed"/></#if></tr></thead>
<#list rows as row>
<tr><td><#nested row></td><@p.meter c.approxCount(row.allocated) row.allocated.blocks calls "rest"/><@p.meter c.approx(row.allocated) row.allocated.bytes allocated "accent"/><#if frees><@p.meter c.approx(row.unfreed) row.unfreed.bytes unfreed "more"/></#if></tr>
</#list>
</@p.table>
</#macro>

<@p.page title="Native memory report" subject=c.files(recording, line) scripts=e.scripts styles=["explorer"]
    sections=found.navigation() + {"sites": "Sites"} + process???then({"process": "Process"}, {}) + frees?then({"timeline": "Timeline"}, {}) + besideNmt?then({"nmt": "NMT"}, {})
        + {"explore": "Flame graph", "functions": "Functions"} + sizes?has_content?then({"threads": "Threads"}, {}) + {"recording": "Recording"}>
<@found.answer>
<#if (nmt.totals.committed.value)??><p class="note"><a href="#nmt">Invisible to NMT</a>: ${c.measured(nmt.profileOnly)} of the ${nmt.measure} bytes.</p></#if>
<#if estimated><p class="note">${c.estimates(recording, totals)}</p></#if>
<#if leftOut?has_content><p class="note">Filters apply: see <a href="#left-out">what they left out</a>.</p></#if>
</@found.answer>
<@p.warnings warnings/>
<@found.section/>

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

<div class="overview">
<#list f.leadingSites()>
<section id="leaders" class="card" aria-label="The largest sites"><#items as each><@leadingSite each.label each.site each.measure/></#items></section>
</#list>
<#list owners>
<section class="card" aria-label="Owners">
<@p.table "owners">
<thead><tr><th>Owner</th><@p.meterHead held?cap_first/><#if frees><th class="number">At peak</th><th class="number">Allocated</th></#if><th class="number wide-only">Calls</th></tr></thead>
<#items as owner>
<tr><td><@parts.owner owner.owner owner.title/></td><@p.meter c.approx(owner.totals[held]) owner.totals[held].bytes totals[held].bytes owner.owner/><#if frees><td class="number">${c.approx(owner.totals.peak)}</td><td class="number">${c.approx(owner.totals.allocated)}</td></#if><td class="number wide-only">${c.approxCount(owner.totals.allocated)}</td></tr>
</#items>
</@p.table>
</section>
</#list>
</div>

<@p.section "sites" "${held?cap_first} memory by site" frees?then("The application's sites, from the allocating function back into your code.", "")>
<#if sites.application.rows?has_content><@siteTable "application-sites" sites.application held held?cap_first false/><#else><p>${words.noSites}</p></#if>
<#if sites.others.rows?has_content><@p.details words.otherSites, parts.scope((findings[0].owner)!"application") == "all"><@siteTable "other-sites" sites.others held held?cap_first/></@p.details></#if>
<#if frees && sites.atPeak.rows?has_content><@p.details words.peakSites><@siteTable "peak-sites" sites.atPeak "peak" "At peak"/></@p.details></#if>
<#if frees && sites.shortLived.rows?has_content><@p.details words.churn><@siteTable "churn-sites" sites.shortLived "shortLived" "Short-lived"/></@p.details></#if>
</@p.section>

<#if process??><@whole.section/></#if>
<#if frees>
<@p.section "timeline" "Live bytes over time">
<@p.choice "layers" "Stack by" {"owner": "By owner", "site": "By site"} "owner"/>
<#assign live = charts[0] bySite = live.bySite?map(layer -> {"name": c.route(layer.site.path, line), "values": layer.values})>
<div data-when="layers=owner"><@chart.live title="Live bytes by owner" chart=live layers=chart.ownerLayers(live) peak=totals.peak estimated=estimated holders=sites.atPeak.rows[0..*3]/></div>
<div class="long-names" data-when="layers=site" hidden><@chart.live "Live bytes by site", live, bySite + [{"name": "Other sites", "tone": "rest", "values": live.otherSites}], totals.peak, estimated/></div>
</@p.section>
</#if>
<#include "nmt-beside.ftlh">

<@e.explorer frees lead/>

<#if sizes?has_content>
<div class="pair">
<@p.section "threads" "Threads" words.threadsNote + ".">
<@usageChart "thread-chart" "Thread" threads.rows + threads.rest???then([threads.rest], []); thread>
<#if thread.name == "">${count(thread.names)} more<#else><code>${line(thread.name)}</code><#if (thread.names > 1)> × ${count(thread.names)}</#if></#if>
</@usageChart>
</@p.section>
<@p.section "sizes" "Allocation sizes" words.sizesNote + ".">
<@usageChart "size-chart" "Up to" sizes; row><span class="number">${size(row.upToBytes)}</span></@usageChart>
</@p.section>
</div>
</#if>

<#if leftOut?has_content>
<@p.section "left-out" "Left out" words.leftOutNote><@parts.filters leftOut/></@p.section>
</#if>

<@p.section "recording" "Recording">
<@parts.facts recording/>
<p class="note"><@p.prose words.coverage/></p>
</@p.section>
</@p.page>
