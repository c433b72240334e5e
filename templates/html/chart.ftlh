<#-- Charts of bytes as inline SVG. They need no script, except to show values on hover. -->
<#import "page.ftlh" as p>

<#--
  series: a list of {"name": text, "values": bytes at each point, "tone": optional, see styles/theme.css}.
  labels: the name of each point, such as its time. There must be two or more.
  positions: where the points lie, in any unit, if they are not evenly spaced.
  stacked: how many series, from the first, are stacked as areas. The others are lines.
  atLeast: bytes that the axis must reach, to give two charts one scale.
  mark: a point to call out, as {"position": in the unit of positions, "bytes": height, "label": text}.
-->
<#macro lines title series labels positions=[] stacked=0 atLeast=0 mark={}>
<#local last = labels?size - 1>
<#local xs = (positions?has_content && positions?last > positions?first)?then(positions, 0..last)>
<#local span = xs?last - xs?first>
<#local shape = plot(series?map(each -> each.values), xs, stacked, [atLeast, mark.bytes!0]?max)>
<figure class="chart" data-positions="${xs?join(" ")}" data-labels="${labels?join("\n")}" data-stacked="${stacked}">
<svg class="plot" role="img" aria-label="${title}" tabindex="0">
<#list shape.ticks as tick>
<#local y = length(shape.top - tick, shape.top)>
<line class="grid" x2="100%" y1="${y}" y2="${y}"/><text x="-8" y="${y}" dy="4" text-anchor="end">${size(tick)}</text>
</#list>
<#local labelled = -1>
<#list xs as x>
<#local along = (x - xs?first) / span>
<#if x?is_first || x?is_last || (along - labelled >= 0.25 && along <= 0.8)>
<#local labelled = along>
<text<#if !x?is_first && !x?is_last> class="wide-only"</#if> x="${length(along, 1)}" y="100%" dy="20" text-anchor="${x?is_first?then("start", x?is_last?then("end", "middle"))}">${abbreviated(labels[x?index])}</text>
</#if>
</#list>
<svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
<#list series as each>
<g class="tone-${tone(each, each?index)}"><#if (each?index < stacked)><polygon points="${shape.areas[each?index]}"/></#if><polyline points="${shape.lines[each?index]}"/></g>
</#list>
</svg>
<#if mark?has_content>
<#local x = length(mark.position - xs?first, span) y = length(shape.top - mark.bytes, shape.top) late = (mark.position - xs?first > span / 2)>
<g class="mark"><circle cx="${x}" cy="${y}" r="4"/><text x="${x}" y="${y}" dx="${late?then(-6, 6)}" dy="-9" text-anchor="${late?then("end", "start")}">${mark.label}</text></g>
</#if>
<line class="cursor" y2="100%"/>
</svg>
<ul class="legend">
<#list series as each>
<li data-values="${each.values?join(" ")}"><@p.swatch tone(each, each?index)/>${line(each.name)}</li>
</#list>
</ul>
</figure>
</#macro>

<#-- Live bytes over a recording: layers, stacked, under the highest total of each slice. -->
<#macro live title timeline layers peak atLeast=0>
<#local slices = timeline.live?size>
<#local series = layers + [{"name": "Highest in each interval", "tone": "outline", "values": timeline.highest}]>
<@lines title=title
    series=series?map(each -> each + {"values": [0] + each.values})
    labels=(0..slices)?map(point -> duration(timeline.seconds * point / slices))
    stacked=layers?size
    atLeast=atLeast
    mark={
      "position": (timeline.seconds > 0)?then(slices * timeline.peakSeconds / timeline.seconds, slices),
      "bytes": peak.bytes,
      "label": "Peak ${peak.estimated?then('~', '')}${size(peak.bytes)} at ${duration(timeline.peakSeconds)}"}/>
</#macro>

<#function ownerLayers owners>
  <#return owners?map(each -> {"name": each.title, "tone": each.owner, "values": each.live})>
</#function>

<#macro spark values tone="accent">
<#local points = outline(values)>
<svg class="spark tone-${tone}" viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true"><polygon points="0,1000 ${points} 1000,1000"/><polyline points="${points}"/></svg><#t>
</#macro>

<#function tone series index>
  <#return series.tone!(index % 8 + 1)>
</#function>

<#function abbreviated label>
  <#return line(label)?truncate_c(20, "…")>
</#function>
