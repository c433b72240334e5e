<#-- A baseline against a candidate, as a pull-request comment. The causes must be in its first 25 lines. -->
<#import "common.ftl" as c>
<#import "hotspots.ftl" as h>
<#assign several = (baseline.runs > 1 || candidate.runs > 1)>
<#function relative delta>
  <#if !delta.share??><#return (delta.bytes == 0)?then("", "new")></#if>
  <#if delta.after.bytes == 0><#return "gone"></#if>
  <#return (delta.share >= 0.0005)?then("+", "") + percent(delta.share)>
</#function>
<#function side amount spread>
  <#return c.measured(amount) + several?then(" (spread ${size(spread)})", "")>
</#function>
<#function figures delta>
  <#return "${side(delta.before, delta.beforeSpread)} | ${side(delta.after, delta.afterSpread)} | ${change(delta.bytes)} | ${relative(delta)}">
</#function>
<#function where cause span>
  <#if cause.owner != "application"><#return cause.ownerTitle></#if>
  <#local callers = cause.callers?map(step -> span(step.name))?join(", ") + (cause.moreCallers > 0)?then(" and ${count(cause.moreCallers)} more", "")>
  <#if !cause.path?has_content><#return "Many small sites" + (callers != "")?then(": " + callers, "")></#if>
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
<#assign who = rules.includesJvm?then("the application's or the JVM's", "the application's")>
# Native memory: ${verdict?replace("-", " ")}

<#if verdict == "inconclusive">
**No verdict:** an input is damaged or incomplete, so the figures below may mislead.
<#elseif verdict == "no-change">
**No change** in ${who} ${(owners[0].changes?size == 1)?then("allocated bytes", "unfreed, peak or allocated bytes")} <#if doubtful.rows?has_content>that can be told from noise or that moves a total<#else>of ${size(rules.minBytes)} and ${rules.minPercent}% or more</#if>.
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

A change counts from ${size(rules.minBytes)} and ${rules.minPercent}%: unfreed bytes site by site, the others in total.<#rt>
<#if several>
 Figures are medians of ${c.plural(baseline.runs, "baseline run")} and ${c.plural(candidate.runs, "candidate run")}.<#rt>
</#if>
<#if rules.scaling??>
 Runs are scaled per ${rules.scaling} to the baseline's work, except for memory set up once.<#rt>
</#if>
<#if candidate.leftOut?has_content>
 Filters apply to both sides.<#rt>
</#if>

<#if doubtful.rows?has_content>
<@c.details "${c.plural(doubtful.rows?size + doubtful.omitted, 'other change')}, not counted">
<@causeTable doubtful true/>
</@c.details>
</#if>
<#assign others = owners?filter(owner -> !owner.decides)>
<#if others?has_content>
<@c.details rules.includesJvm?then("Other memory, which does not decide the verdict", "The JVM's own memory, which varies between runs and does not decide the verdict")>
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
