<#-- Pieces that the profile page and the diff page share. -->
<#import "page.ftlh" as p>
<#import "../markdown/common.ftl" as c>

<#-- A site, innermost first. Each step finds its function in the flame graph. -->
<#macro route path measure owner="">
<span class="route"><#list path as step><a href="#explore"<#if step.own> class="own"</#if> data-find="${line(step.name)}" data-measure="${measure}" data-owner="${owner}" title="${line(step.name)} ${line(step.location!)}"><code>${line(step.name)}<#if step.line??>:${step.line}</#if></code></a><#sep> <span class="arrow">←</span> </#list></span><#t>
</#macro>

<#macro owner id title><span class="owner"><@p.swatch id/>${title}</span></#macro>

<#macro filters leftOut>
<@p.table>
<thead><tr><th>Rule</th><th class="number">Allocated</th><th class="number">Calls</th><th class="number">Unfreed</th></tr></thead>
<#list leftOut as row>
<tr><td><code>${line(row.rule)}</code></td><td class="number">${c.approx(row.allocated)}</td><td class="number">${count(row.allocated.blocks)}</td><td class="number">${c.measured(row.unfreed!)}</td></tr>
</#list>
</@p.table>
</#macro>

<#function files recording>
  <#local more = recording.inputCount - recording.inputs?size>
  <#return line(recording.inputs?join(", ")) + (more > 0)?then(" and ${count(more)} more", "")>
</#function>

<#macro facts recording>
<dl class="facts">
<dt>Files</dt><dd>${files(recording)} (${c.plural(recording.chunks, "chunk")})</dd>
<dt>Recorded</dt><dd>${duration(recording.seconds)} from ${recording.start}, <#if recording.interval == 0>every call<#else>one sample per ${size(recording.interval)}</#if></dd>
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
