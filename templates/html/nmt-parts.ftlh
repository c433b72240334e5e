<#-- Pieces that the NMT pages share. -->
<#import "page.ftlh" as p>
<#import "chart.ftlh" as chart>
<#import "../markdown/nmt-words.ftl" as w>

<#macro heads titles><#list titles as title><th class="number">${title}</th></#list></#macro>

<#macro numbers texts><#list texts as text><td class="number">${text}</td></#list></#macro>

<#macro more ranking><#if (ranking.omitted > 0)><p class="note">And ${count(ranking.omitted)} more. <code>--top</code> shows them.</p></#if></#macro>

<#macro figure label quantity id><@p.figure label w.now(quantity) id><#if quantity.change??>${w.delta(quantity)}; </#if><#nested></@p.figure></#macro>

<#macro parts sentence><#list sentence.parts as part><#if part?is_string>${part}<#elseif part.strong??><strong>${part.strong}</strong><#else><code>${line(part.name)}</code></#if></#list></#macro>

<#-- The sentences of nmt-words.ftl, the first of them large. -->
<#macro statements>
<#list w.opening() + w.hints() as sentence>
<#if sentence?is_first>
<p class="culprit"><@parts sentence/></p>
<#if sentence.note != ""><p class="note"><@p.prose sentence.note/></p></#if>
<#else>
<p class="note"><@parts sentence/> <@p.prose sentence.note/></p>
</#if>
</#list>
</#macro>

<#macro headline totals>
<#if !totals.committed.value??><#return></#if>
<#local mark = totals.derived?then(" (derived)", "")>
<dl class="figures">
<@figure "Committed" totals.committed "committed">${w.now(totals.reserved)} reserved</@figure>
<#if totals.malloc.value??><@figure "Malloc" + mark totals.malloc "malloc">${w.now(totals.blocks, "count")} outstanding blocks</@figure></#if>
<#if totals.mmapCommitted.value??><@figure "Mmap committed" + mark totals.mmapCommitted "mmap">${w.now(totals.mmapReserved)} reserved</@figure></#if>
<#if totals.resident.value??><@figure "Resident (RSS)" totals.resident "resident">the whole process</@figure></#if>
</dl>
</#macro>

<#macro totalsTable totals compared>
<@p.table "totals-table">
<thead><tr><th class="grow">Total</th><@heads compared?then(["Before", "After", "Change"], ["Size"])/></tr></thead>
<#list w.totalRows(totals) as row>
<#local now = w.now(row.quantity, row.unit)>
<tr><td>${row.title}</td><@numbers compared?then([w.before(row.quantity, row.unit), now, w.delta(row.quantity, row.unit)], [now])/></tr>
</#list>
</@p.table>
<#if totals.derived><p class="note">${w.derivedNote}</p></#if>
</#macro>

<#macro categoryTable ranking compared>
<#local lines = ranking.rows?filter(row -> row.series?has_content)?has_content>
<#local counted = ranking.rows?filter(row -> row.malloc.value??)?has_content>
<#local largest = ([1] + ranking.rows?map(row -> compared?then(row.committed.change!0, row.committed.value!0)?abs))?max>
<@p.table "category-table">
<thead><tr><th>Category</th><th class="meter"><div><span>${compared?then("Change", "Committed")}</span></div></th>
<@heads compared?then(["%", "Committed before", "After"], []) + ["Reserved"] + counted?then(["Malloc", "Blocks"], [])/><#if lines><th>Over time</th></#if></tr></thead>
<#list ranking.rows as row>
<#local bytes = compared?then(row.committed.change!0, row.committed.value!0)>
<tr><td><code>${line(row.name)}</code>${w.standing(row)}</td>
<td class="meter"><div><span>${compared?then(w.delta(row.committed), w.now(row.committed))}</span><@p.bar bytes?abs, largest, (compared && bytes > 0)?then("more", "less")/></div></td>
<@numbers compared?then([w.relative(row.committed), w.before(row.committed), w.now(row.committed)], [])
    + [w.now(row.reserved)] + counted?then([w.part(row.malloc), w.withDelta(row.blocks, "count")], [])/>
<#if lines><td><#if row.series?has_content><@chart.spark row.series/></#if></td></#if></tr>
</#list>
</@p.table>
<@more ranking/>
</#macro>

<#macro siteSection id title ranking malloc>
<#if !ranking.rows?has_content><#return></#if>
<#local compared = ranking.rows?filter(row -> row.bytes.before??)?has_content>
<@p.section id title>
<@p.table id + "-table" "sites">
<thead><tr><th class="grow">Site</th><th>Category</th><@heads compared?then(["Change", "Before"], []) + malloc?then(["Malloc", "Blocks"], ["Committed", "Reserved"])/></tr></thead>
<#list ranking.rows as row>
<tr><td><span class="route"><#list row.frames as frame><code title="${line(frame)}">${line(w.shortFrame(frame))}</code><#sep> <span class="arrow">←</span> <#else>no stack</#list></span>${w.siteHint(row)}</td>
<td>${line(row.category)}</td>
<#if compared><td class="number"><strong>${w.delta(row.bytes)}</strong></td><td class="number" data-unit="before">${w.before(row.bytes)}</td></#if>
<td class="number" data-unit="${malloc?then("malloc", "committed")}">${w.now(row.bytes)}</td>
<td class="number" data-unit="${malloc?then("blocks", "reserved")}">${malloc?then(w.withDelta(row.blocks, "count"), w.withDelta(row.reserved))}</td></tr>
</#list>
</@p.table>
<@more ranking/>
</@p.section>
</#macro>

<#function navigation>
  <#return categories.rows?has_content?then({"categories": "Categories"}, {}) + mallocSites.rows?has_content?then({"malloc-sites": "Call sites"}, {}) + {"totals": "Totals"}>
</#function>

<#-- Everything below the answer and the chart. -->
<#macro tables compared note>
<#if categories.rows?has_content><@p.section "categories" "Categories" note><@categoryTable categories compared/></@p.section></#if>
<@siteSection "malloc-sites" "Malloc call sites" mallocSites true/>
<@siteSection "mmap-sites" "Mmap call sites" mmapSites false/>
<@p.section "totals" "Totals" w.blindSpot><#if w.totalRows(totals)?has_content><@totalsTable totals compared/></#if></@p.section>
</#macro>
