<#-- Charts of bytes as inline SVG. They need no script, except to show values on hover. -->
<#import "page.ftlh" as p>
<#import "parts.ftlh" as parts>
<#import "../markdown/common.ftl" as c>

<#--
  series: a list of {"name": text, "values": bytes at each point, "tone": optional, see styles/theme.css}.
  labels: the name of each point, such as its time. There must be two or more.
  positions: where the points lie, in any unit, if they are not evenly spaced.
  during: the first and last second of the axis, if positions are times, to give charts one axis.
  stacked: how many series, from the first, are stacked as areas. The others are lines.
  bars: draws the one series as bars, centred on evenly spaced points.
  atLeast: bytes that the axis must reach, to give two charts one scale.
  mark: a point to call out, as {"point": its index, "bytes": height, "label": text}.
    The nested content is added to that point's tooltip.
-->
<#macro lines title series labels positions=[] during=[] stacked=0 bars=false atLeast=0 estimated=false mark={}>
<#local timed = during?has_content && (during[1] > during[0])>
<#local xs = (timed || positions?has_content && positions?last > positions?first)?then(positions, 0..<labels?size)>
<#local from = timed?then(during[0], xs?first) span = timed?then(during[1], xs?last) - from>
<#local shares = xs?map(x -> (x - from) / span)>
<#local shape = plot(series?map(each -> each.values), shares, stacked, atLeast)>
<figure class="chart" data-shares="${shares?map(share -> length(share, 1))?join(" ")}" data-labels="${labels?join("\n")}" data-stacked="${stacked}" data-estimated="${estimated?c}" data-marked="${mark.point!-1}">
<svg class="plot" role="img" aria-label="${title}" tabindex="0">
<#list shape.ticks as tick>
<#local y = length(shape.top - tick, shape.top)>
<line class="grid" x2="100%" y1="${y}" y2="${y}"/><text x="-8" y="${y}" dy="4" text-anchor="end">${size(tick)}</text>
</#list>
<#if timed>
<@axisLabels (0..4)?map(quarter -> moment(from + span * quarter / 4)), (0..4)?map(quarter -> quarter / 4)/>
<#else>
<@axisLabels axis(labels), shares/>
</#if>
<#if bars>
<#local width = 0.8 * (shares[1] - shares[0])>
<g class="tone-${tone(series[0], 0)}"><#list series[0].values as bytes><#if (bytes > 0)><rect x="${length(shares[bytes?index] - width / 2, 1)}" y="${length(shape.top - bytes, shape.top)}" width="${length(width, 1)}" height="${length(bytes, shape.top)}"/></#if></#list></g>
<#else>
<svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
<#list series as each>
<g class="tone-${tone(each, each?index)}"><#if (each?index < stacked)><polygon points="${shape.areas[each?index]}"/></#if><polyline points="${shape.lines[each?index]}"/></g>
</#list>
</svg>
</#if>
<#if mark?has_content>
<#local share = shares[mark.point] x = length(share, 1) y = length(shape.top - mark.bytes, shape.top)>
<#local side = (share < 0.3)?then("start", (share > 0.7)?then("end", "middle"))>
<g class="mark"><circle cx="${x}" cy="${y}" r="4"/><text x="${x}" y="${y}" dy="-10" text-anchor="${side}">${mark.label}</text></g>
</#if>
<line class="cursor" y2="100%"/>
</svg>
<ul class="legend">
<#list series as each>
<li data-values="${each.values?join(" ")}"><@p.swatch tone(each, each?index)/>${line(each.name)}</li>
</#list>
</ul>
<div class="about-mark" hidden><#nested></div>
</figure>
</#macro>

<#-- The first, the last, and those between that are far enough apart. -->
<#macro axisLabels texts shares>
<#local labelled = -1>
<#list shares as share>
<#local inner = !share?is_first && !share?is_last>
<#if !inner || (share - labelled >= 0.25 && share <= 0.75)>
<#local labelled = share>
<text class="when<#if inner> wide-only</#if>" x="${length(share, 1)}" y="100%" dy="20" text-anchor="${inner?then("middle", share?is_first?then("start", "end"))}">${texts[share?index]}</text>
</#if>
</#list>
</#macro>

<#-- Layers of a LiveChart, stacked, under the highest total of each slice. holders: the sites at the peak. -->
<#macro live title chart layers peak estimated atLeast=0 holders=[]>
<#local labels = chart.seconds?map(time -> duration(time)) at = chart.peakPoint>
<@lines title=title
    series=layers + [{"name": "Highest in each interval", "tone": "outline", "values": chart.highest}]
    labels=labels[0..<at] + ["Peak, at ${labels[at]}"] + labels[at + 1..]
    positions=chart.seconds during=axes.live stacked=layers?size atLeast=atLeast estimated=estimated
    mark={"point": at, "bytes": peak.bytes, "label": "Peak ${c.approx(peak)} at ${labels[at]}"}>
<#list holders><strong>Largest sites</strong><dl class="facts"><#items as site><dt>${parts.brief(site)}</dt><dd>${c.approx(site.totals.peak)}</dd></#items></dl></#list>
</@lines>
</#macro>

<#function ownerLayers chart>
  <#return chart.byOwner?map(each -> {"name": each.title, "tone": each.owner, "values": each.values})>
</#function>

<#-- One value for each slice of a timeline: as bars if it counts events, and otherwise as a level. -->
<#macro slices name values tone timeline estimated bars=false>
<#local step = timeline.seconds / values?size ends = (1..values?size)?map(slice -> step * slice)>
<@lines title=name
    series=[{"name": name, "tone": tone, "values": values}]
    labels=ends?map(end -> bars?then("${duration(end - step)} to ", "") + duration(end))
    positions=bars?then(ends?map(end -> end - step / 2), ends)
    during=axes.live stacked=1 bars=bars estimated=estimated/>
</#macro>

<#macro spark values tone="accent">
<#local points = outline(values)>
<svg class="spark tone-${tone}" viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true"><polygon points="0,1000 ${points} 1000,1000"/><polyline points="${points}"/></svg><#t>
</#macro>

<#-- A reading can be from before the recording began. -->
<#function moment seconds>
  <#return (seconds < 0)?then("-", "") + duration(seconds?abs)>
</#function>

<#function tone series index>
  <#return series.tone!(index % 8 + 1)>
</#function>
