<#-- The flame graph and the functions. Without a script, the document's own rankings stand in. -->
<#import "page.ftlh" as p>
<#import "parts.ftlh" as parts>
<#import "../markdown/hotspots.ftl" as h>
<#assign scripts = ["unpack", "lens", "boxes", "figures", "palette", "flame-canvas", "flame", "function-table", "relations", "function-panel", "search", "links", "explorer"]>

<#-- lead: what it opens on, as {"path", "owner", "measure"}. width: the first value of that choice.
     The nested content goes below the toolbar. -->
<#macro explorer frees lead comparing=false width="both" note="">
<section id="explore" class="card scripted-only"<#if lead.path?has_content> data-lead="${line(parts.ownStep(lead.path).name)}"</#if> aria-busy="true">
<h2>${comparing?then("Differential flame graph", "Flame graph")}</h2>
<#if note != ""><p class="note">${note}</p></#if>
<div class="toolbar">
<@p.choice "measure" "Measure" frees?then({"allocated": "Allocated", "unfreed": "Unfreed", "peak": "At peak"} + comparing?then({"stranded": "Stranded"}, {}), {"allocated": "Allocated"}) frees?then(chosenMeasure!lead.measure, "allocated")/>
<@p.choice "scope" "Owners" {"all": "All owners", "application": "Application only"} parts.scope(lead.owner)/>
<@p.choice "direction" "Direction" {"callers": "Top down", "inverted": "Inverted"} "callers"/>
<#if comparing><@p.choice "width" "Width" {"both": "All bytes", "change": "Changes only"} width/></#if>
<input type="search" name="search" placeholder="Search, or /regex/" aria-label="Search functions" aria-keyshortcuts="/" autocomplete="off" spellcheck="false">
</div>
<#nested>
<div class="status">
<span id="flame-summary"></span>
<button type="button" id="inspect" hidden>Callers and callees</button>
<button type="button" id="reset-zoom" hidden>Reset zoom</button>
<output id="matched"></output>
</div>
<div id="flame" tabindex="0" role="application" aria-label="Flame graph" aria-describedby="flame-keys"><div><canvas></canvas></div></div>
<p id="flame-focus" class="unseen" aria-live="polite"></p>
<div class="key">
<#if comparing>
<ul class="legend"><li><@p.swatch "more"/>More, in a cause</li><li><@p.swatch "less"/>Less, in a cause</li><li><@p.swatch "moved"/>Moved</li><li><@p.swatch "noise"/>Not counted</li><li><@p.swatch "same"/>Unchanged</li><li><@p.swatch "noise gone"/>Gone</li></ul>
<#else>
<ul class="legend"><#list owners as owner><li><@p.swatch owner.owner/>${owner.title}</li></#list><li>Fainter frames are native code</li></ul>
</#if>
<p id="flame-keys" class="note">Click to zoom · <kbd>←</kbd><kbd>↑</kbd><kbd>↓</kbd><kbd>→</kbd> move · <kbd>Enter</kbd> zoom · <kbd>Esc</kbd> reset · <kbd>/</kbd> search</p>
</div>
<p id="merged" class="note" hidden>To keep this file small, the smallest calls are merged into <code>[smaller calls, merged]</code>. Totals and the function table are exact; boxes, searches, callers and callees do not count the frames that were merged.</p>
<section id="functions">
<h2>Functions</h2>
<p class="note">Self is what a function allocates itself; total includes all that it calls. Choose one to see its callers, callees and stacks, and to highlight it in the graph. <span class="wide-only"><kbd>↑</kbd><kbd>↓</kbd> move between rows.</span></p>
<div class="functions">
<div>
<div class="scroller"><table id="function-table"><thead></thead><tbody></tbody></table></div>
<p class="status"><span id="function-count"></span><button type="button" id="more-functions">Show more</button></p>
</div>
<aside id="function-panel" aria-label="The chosen function" tabindex="-1"></aside>
</div>
</section>
<script type="application/octet-stream" id="stacks">${stacks?no_esc}</script>
</section>
<section id="rankings" class="card unscripted-only">
<h2>Hottest functions</h2>
<p class="note">By ${comparing?then("the change in ", "")}${hotspots.measure} bytes. The flame graph and the full tables need JavaScript.</p>
<@functions "Self size" "Callers" hotspots.self/>
<@functions "Total size" "Callees" hotspots.total/>
<h3>Call stacks, leaf first</h3>
<#if hotspots.commonStack?has_content><p class="note">Common call stack: <@steps hotspots.commonStack/></p></#if>
<@ranking hotspots.stacks "Call stack"/>
</section>
</#macro>

<#macro functions title edges tables>
<h3>${title}</h3>
<@ranking tables.functions "Function"/>
<@p.details edges>
<#list tables.edges as edge>
<h4><@steps [edge.function]/></h4>
<@ranking edge.functions edges edge.totals/>
</#list>
</@p.details>
</#macro>

<#macro ranking table column totals=[]>
<#local comparing = kind == "diff">
<@p.table>
<thead><tr><#list h.headings(comparing, totals?has_content) as name><th class="number">${name}</th></#list><th class="grow">${column}</th></tr></thead>
<#list table.rows + table.rest???then([table.rest], []) as row>
<tr><#list h.figures(row, comparing, totals[row?index]!) as figure><td class="number">${figure}</td></#list><td><#if row.path?has_content><@steps row.path/><#else>${count(table.omitted)} more</#if></td></tr>
</#list>
</@p.table>
</#macro>

<#macro steps path><#list path as step><code>${line(step.name)}</code><#if step.location??> <small>${line(step.location)}</small></#if><#sep> ← </#list></#macro>
