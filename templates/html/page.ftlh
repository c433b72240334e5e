<#-- The frame of every page: its policy, styles, scripts, heading and warnings. -->

<#--
  subject: what the page is about, such as file names.
  sections: the navigation, as {"id of a section": "label"}.
  scripts, styles: base names of files that this page needs beyond the shared ones.
-->
<#macro page title subject="" sections={} scripts=[] styles=[]>
<#local css = inlined("styles/", ["theme", "page", "tables", "chart"] + styles, ".css")>
<#local js = inlined("scripts/", ["units", "dom", "view", "tooltip", "page", "chart"] + scripts, ".js")>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '${digest(js)}'; style-src '${digest(css)}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}<#if subject != ""> · ${line(subject)}</#if></title>
<link rel="icon" href="data:,">
<style>${css?no_esc}</style>
</head>
<body>
<header class="masthead">
  <div class="identity">
    <svg class="logo tone-application" viewBox="0 0 20 20" aria-hidden="true"><path d="M0 1h20v5H0zM0 7.5h13v5H0zM14.5 7.5H20v5h-5.5zM0 14h8v5H0z"/></svg>
    <h1>${title}</h1>
    <span class="subject">${line(subject)}</span>
  </div>
  <nav aria-label="Sections"><#list sections as id, label><a href="#${id}">${label}</a></#list></nav>
  <button type="button" id="theme" class="scripted-only" aria-label="Switch between light and dark" title="Switch between light and dark">
    <svg viewBox="0 0 16 16" aria-hidden="true"><circle cx="8" cy="8" r="6.5"/><path d="M8 1.5a6.5 6.5 0 0 1 0 13z"/></svg>
  </button>
</header>
<main>
<#nested>
</main>
<div id="tooltip" role="tooltip" hidden></div>
<script type="module">${js?no_esc}</script>
</body>
</html>
</#macro>

<#function inlined folder names extension>
  <#local text><#list names as name><#include folder + name + extension parse=false></#list></#local>
  <#return text?markup_string>
</#function>

<#macro section id title note="">
<section id="${id}" class="card">
<h2>${title}</h2>
<#if note?has_content><p class="note">${note}</p></#if>
<#nested>
</section>
</#macro>

<#-- A headline figure, with the nested text below it. Put several in a <dl class="figures">. -->
<#macro figure label value id="">
<div class="figure"<#if id != ""> id="${id}"</#if>><dt>${label}</dt><dd class="value">${value}</dd><dd class="note"><#nested></dd></div>
</#macro>

<#-- A table that scrolls sideways by itself in a narrow window. -->
<#macro table id="" class="">
<div class="scroller"><table<#if id != ""> id="${id}"</#if><#if class != ""> class="${class}"</#if>>
<#nested>
</table></div>
</#macro>

<#macro details summary open=false>
<details<#if open> open</#if>><summary>${summary}</summary>
<#nested>
</details>
</#macro>

<#-- One of our own messages, in which backticks mark code. -->
<#macro prose message><#list line(message)?split("`") as part><#if part?is_even_item><code>${part}</code><#else>${part}</#if></#list></#macro>

<#macro warnings notices>
<#list notices>
<ul id="warnings" class="warnings" aria-label="Warnings">
<#items as notice>
<li><strong>Warning</strong> <#if notice.source??><code>${line(notice.source)}</code>: </#if><@prose notice.message/></li>
</#items>
</ul>
<a id="warning-reminder" class="warnings" href="#warnings" hidden><strong>${(notices?size > 1)?then("${notices?size} warnings", "Warning")}</strong> <@prose notices[0].message/></a>
</#list>
</#macro>

<#-- A bar for a table cell. Tones are listed in styles/theme.css. -->
<#macro bar part whole tone="accent"><svg class="bar tone-${tone}" aria-hidden="true"><rect width="${length(part, whole)}" height="100%" rx="2"/></svg></#macro>

<#-- A cell with a figure, and a bar that compares it with the largest in its column. -->
<#macro meter text part whole tone><td class="meter"><div><span>${text}</span><@bar part whole tone/></div></td></#macro>

<#macro meterHead text><th class="meter"><div><span>${text}</span></div></th></#macro>

<#macro swatch tone><span class="swatch tone-${tone}"></span></#macro>

<#-- A choice that is kept in the URL fragment under this name. options: {"value": "label"}. -->
<#macro choice name label options selected>
<fieldset class="choice scripted-only" aria-label="${label}">
<#list options as value, text>
<label><input type="radio" name="${name}" value="${value}"<#if value == selected> checked</#if>><span>${text}</span></label>
</#list>
</fieldset>
</#macro>
