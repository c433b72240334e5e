<#-- Pieces that the profile page and the diff page share. -->
<#import "page.ftlh" as p>
<#import "../markdown/common.ftl" as c>

<#-- A path, innermost first. Each step finds its function in the flame graph. -->
<#macro route path measure owner="">
<span class="route"><#list path as step><a href="#explore"<#if step.own> class="own"</#if> <@target step measure owner/> title="${line(step.name)} ${line(step.location!)}"><code>${line(c.step(step))}</code></a><@source step/><#sep> <span class="arrow">←</span> </#list></span><#t>
</#macro>

<#macro source step><#if step.url??><a class="source" href="${step.url}" rel="noreferrer" title="${line(step.file!)}">source</a></#if></#macro>

<#-- The route of a site or a finding. -->
<#macro site row measure><@route row.path measure row.owner/>${c.callers(row)}</#macro>

<#-- Zooms the flame graph to the reader's frame, on the stack that is most like this path. -->
<#macro stackLink path measure owner>
<a href="#explore" class="to-stack scripted-only" <@target ownStep(path) measure owner/> data-stack="${path?map(step -> line(step.name))?join("\n")}">Show in the flame graph</a><#t>
</#macro>

<#macro target step measure owner>data-find="${line(step.name)}" data-measure="${measure}" data-scope="${scope(owner)}"</#macro>

<#function scope owner>
  <#return applicationOwners?seq_contains(owner)?then("application", "all")>
</#function>

<#function ownStep path>
  <#return path?filter(step -> step.own)?first!path?last>
</#function>

<#-- A site as plain text, from the reader's own frame outwards, for where there is little room. -->
<#function brief row>
  <#return c.route(row.path?drop_while(step -> !step.own)[0..*2], line)>
</#function>

<#macro owner id title><span class="owner"><@p.swatch id/>${title}</span></#macro>

<#macro filters leftOut>
<@p.table>
<thead><tr><th>Rule</th><th class="number">Allocated</th><th class="number">Calls</th><th class="number">Unfreed</th></tr></thead>
<#list leftOut as row>
<tr><td><code>${line(row.rule)}</code></td><td class="number">${c.approx(row.allocated)}</td><td class="number">${c.approxCount(row.allocated)}</td><td class="number">${c.measured(row.unfreed!)}</td></tr>
</#list>
</@p.table>
</#macro>

<#macro facts recording>
<dl class="facts">
<dt>Files</dt><dd>${c.files(recording, line)} (${c.plural(recording.chunks, "chunk")})</dd>
<dt>Recorded</dt><dd>${c.period(recording)}</dd>
<#if recording.profiler??>
<dt>Profiler</dt><dd>async-profiler ${line(recording.profiler)}<#list recording.settings as name, value> <code>${line(name + "=" + value)}</code></#list></dd>
</#if>
<#if recording.jvm??>
<dt>JVM</dt><dd>${line(recording.jvm)}</dd>
</#if>
<#if recording.os??>
<dt>OS</dt><dd>${line(recording.os)}</dd>
</#if>
</dl>
</#macro>
