<#-- A baseline against a candidate, as a pull-request comment. The causes must be in its first 25 lines. -->
<#import "common.ftl" as c>
<#import "deltas.ftl" as d>
<#import "hotspots.ftl" as h>
<#assign several = (baseline.runs > 1 || candidate.runs > 1)>
<#function side amount spread>
  <#return c.measured(amount) + several?then(" (spread ${size(spread)})", "")>
</#function>
<#function figures delta>
  <#return "${side(delta.before, delta.beforeSpread)} | ${side(delta.after, delta.afterSpread)} | ${change(delta.bytes)} | ${d.relative(delta)}">
</#function>
<#function where cause span>
  <#if cause.owner != "application"><#return cause.ownerTitle></#if>
  <#local callers = cause.callers?map(step -> span(step.name))?join(", ") + (cause.moreCallers > 0)?then(" and ${count(cause.moreCallers)} more", "")>
  <#if !cause.path?has_content><#return "The application as a whole" + (callers != "")?then(": " + callers, "")></#if>
  <#return c.route(cause.path, span) + (callers != "")?then(" ← " + callers, "")>
</#function>
<#macro causeTable ranking doubts=false>

| Cause | Measure | Before | After | Change | % |${doubts?then(" Why not counted |", "")}
|---|---|--:|--:|--:|--:|${doubts?then("---|", "")}
<#list ranking.rows as cause>
| ${where(cause, cell)} | ${cause.change.measure} | ${figures(cause.change)} |${doubts?then(" ${cause.change.standing} |", "")}
</#list>
<#if (ranking.omitted > 0)>
| ${count(ranking.omitted)} more | | | | | |${doubts?then(" |", "")}
</#if>
</#macro>
<#macro ownerTable rows>

| Owner | Measure | Before | After | Change | % |
|---|---|--:|--:|--:|--:|
<#list rows as owner>
<#list owner.changes as delta>
| ${delta?is_first?then(owner.title, "")} | ${delta.measure} | ${figures(delta)} |
</#list>
</#list>
</#macro>
# Native memory: ${verdict?replace("-", " ")}

<#if verdict == "inconclusive">
**No verdict:** an input is damaged or incomplete, so the figures below may mislead.
<#elseif verdict == "no-change">
**No change** ${d.unchanged()}.
<#else>
<#assign first = causes.rows[0]>
**${verdict?cap_first}: ${change(first.change.bytes)} ${(first.change.measure == "peak")?then("at the peak", first.change.measure)}** in ${where(first, code)}.<#if first.hint??> ${first.hint}</#if>
</#if>
<#if causes.rows?has_content>
<@causeTable causes/>
</#if>
<@c.warnings warnings/>
<#if moved.rows?has_content>

Moved, and so not counted:

| From | To | Allocated | Unfreed |
|---|---|--:|--:|
<#list moved.rows as move>
| ${c.route(move.from, cell)} | ${c.route(move.to, cell)} | ${size(move.allocatedBytes)} | ${move.unfreedBytes???then(size(move.unfreedBytes), "unknown")} |
</#list>
<#if (moved.omitted > 0)>
| ${count(moved.omitted)} more | | | |
</#if>
</#if>
<@ownerTable owners?filter(owner -> owner.decides)/>

${d.method()}
<#if doubtful.rows?has_content>
<@c.details "${c.plural(doubtful.rows?size + doubtful.omitted, 'other change')}, not counted">
<@causeTable doubtful true/>
</@c.details>
</#if>
<#assign others = owners?filter(owner -> !owner.decides)>
<#if others?has_content>
<@c.details d.undeciding()>
<@ownerTable others/>
</@c.details>
</#if>
<#if hotspots??>
<@h.sections hotspots true/>
</#if>

## Recordings
<#list [baseline, candidate] as run>
<@c.details run?is_first?then("Baseline", "Candidate") + (run.runs > 1)?then(", median run", "")>

<@c.facts run.recording/>
<#if run.leftOut?has_content>

Left out:
<@c.filters run.leftOut/>
</#if>
</@c.details>
</#list>
<@c.trimmed limits/>
