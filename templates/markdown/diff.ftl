<#-- A baseline against a candidate, as a pull-request comment. deltas.ftl has the wording. -->
<#import "common.ftl" as c>
<#import "deltas.ftl" as d>
<#import "hotspots.ftl" as h>
<#function figures delta>
  <#return "${d.figure(delta.before, delta.beforeRange)} | ${d.figure(delta.after, delta.afterRange)} | ${change(delta.bytes)} | ${d.relative(delta)}">
</#function>
<#function callers cause span>
  <#if !cause.callers?has_content><#return ""></#if>
  <#return cause.path?has_content?then(" ← ", ": ") + cause.callers?map(step -> c.route([step], span))?join(", ")
      + (cause.moreCallers > 0)?then(" and ${count(cause.moreCallers)} more", "")>
</#function>
<#function where cause span>
  <#return cause.path?has_content?then(c.route(cause.path, span), d.whole(cause)?cap_first) + callers(cause, span)>
</#function>
<#macro causeTable rows omitted doubts=false>

| Cause | Measure | Before | After | Change | % | ${doubts?then("Why not counted", "Blocks")} |
|---|---|--:|--:|--:|--:|${doubts?then("---", "--:")}|
<#list rows as cause>
| ${where(cause, cell)} | ${d.measure(cause)} | ${figures(cause.change)} | ${doubts?then(d.excuse(cause.change), "${count(cause.change.before.blocks)} → ${count(cause.change.after.blocks)}")} |
</#list>
<#if (omitted > 0)>
| ${count(omitted)} more | | | | | | |
</#if>
</#macro>
<#macro ownerTable rows reasons>

| Owner | Measure | Before | After | Change | % |${reasons?then(" Why not counted |", "")}
|---|---|--:|--:|--:|--:|${reasons?then("---|", "")}
<#list rows as owner>
<#list owner.changes?filter(delta -> reasons || delta.measure == rules.failOn[0] || owner.changes?size == 1) as delta>
| ${delta?is_first?then(owner.title, "")} | ${delta.measure} | ${figures(delta)} |${reasons?then(" ${d.excuse(delta)} |", "")}
</#list>
</#list>
</#macro>
# Native memory: ${verdict?replace("-", " ")}

**${d.verdicts[verdict]}:** ${d.conclusion()}<#list d.leading()?filter(first -> first.path?has_content) as first>, at ${c.route(d.place(first), code)}${callers(first, code)}</#list>.
<#if d.caveat() != "">

${d.caveat()}
</#if>
<#if (causes.rows?size > d.toldCauses)>
<@causeTable causes.rows causes.omitted/>
</#if>
<#list causes.rows[0..*d.toldCauses]>

<#items as cause>
${cause?counter}. **${d.summary(cause)?cap_first}**<#if cause.path?has_content>: ${c.route(cause.path, code)}</#if>${callers(cause, code)}.
   ${d.evidence(cause)}<#if cause.hint??> ${cause.hint}</#if>
</#items>
<#if (causes.rows?size <= d.toldCauses && causes.omitted > 0)>

And ${count(causes.omitted)} more.
</#if>
</#list>
<@c.warnings warnings/>
<#list sharedLeaks.rows>

${d.sharedTitle}:

<#items as leak>
- ${where(leak, code)}: ${d.shared(leak)}
</#items>
<#if (sharedLeaks.omitted > 0)>
- ${count(sharedLeaks.omitted)} more
</#if>
</#list>
<#list moved.rows>

${d.movedTitle}:

| From | To | Allocated | Stranded |
|---|---|--:|--:|
<#items as move>
| ${c.route(move.from, cell)} | ${c.route(move.to, cell)} | ${size(move.allocatedBytes)} | ${move.unfreedBytes???then(size(move.unfreedBytes), "unknown")} |
</#items>
<#if (moved.omitted > 0)>
| ${count(moved.omitted)} more | | | |
</#if>
</#list>

<#list [baseline, candidate] as side>
${side?is_first?then("Baseline", "Candidate")}: ${d.runs(side)} (${d.files(side, code)}).
</#list>
<#if doubtful.rows?has_content>
<@c.details d.doubtfulTitle()>
<@causeTable doubtful.rows doubtful.omitted true/>
</@c.details>
</#if>
<@c.details d.totalsTitle>

${d.method()}
<@ownerTable owners?filter(owner -> owner.decides) true/>
<#assign others = owners?filter(owner -> !owner.decides)>
<#if others?has_content>

${d.undeciding()}:
<@ownerTable others false/>
</#if>
</@c.details>
<#if changed??>
<@h.sections changed true/>
</#if>

## Recordings
<#list [baseline, candidate] as side>
<@c.details side?is_first?then("Baseline", "Candidate") + (side.runs > 1)?then(", median run", "")>

<@c.facts side.recording/>
<#if side.leftOut?has_content>

Left out:
<@c.filters side.leftOut/>
</#if>
</@c.details>
</#list>
<@c.trimmed limits/>
