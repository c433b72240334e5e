<#-- The report on one profile. Its first 40 lines must hold the answer. -->
<#import "common.ftl" as c>
<#import "findings-words.ftl" as f>
<#import "profile-words.ftl" as words>
<#import "hotspots.ftl" as h>
<#assign frees = timeline??>
<#function exact amount>
  <#return amount.estimated?then("**${c.measured(amount)}**", "**${size(amount.bytes)}** (${count(amount.bytes)} bytes)")>
</#function>
<#function where site span>
  <#return c.route(site.path, span) + c.callers(site)>
</#function>
<#function holding site measure>
  <#return "${where(site, code)}, with ${c.measured(site.totals[measure])}" + (measure == "unfreed")?then(" (${words.course(site)})", "")>
</#function>
<#macro siteTable ranking owners=false>
<#local hints = []>

<#if frees>
| Unfreed | Blocks | Live over time | Trend |${owners?then(" Owner |", "")} Site |
|--:|--:|---|---|${owners?then("---|", "")}---|
<#else>
| Allocated | Calls |${owners?then(" Owner |", "")} Site |
|--:|--:|${owners?then("---|", "")}---|
</#if>
<#list ranking.rows as site>
<#local amount = site.totals.unfreed!site.totals.allocated>
<#local hinted = frees && site.hint??>
<#if hinted && !hints?seq_contains(site.hint)><#local hints += [site.hint]></#if>
| ${c.measured(amount)} | ${words.few(amount)} |<#if frees> ${sparkline(site.live, 8)} | ${words.course(site)} |</#if><#if owners> ${site.ownerTitle} |</#if> ${where(site, cell)}<#if hinted> (hint ${hints?seq_index_of(site.hint) + 1})</#if> |
</#list>
<#if ranking.rest??>
<#local amount = ranking.rest.totals.unfreed!ranking.rest.totals.allocated>
| ${c.measured(amount)} | ${words.few(amount)} |${frees?then(" | |", "")}${owners?then(" |", "")} ${count(ranking.omitted)} more |
</#if>
<#list hints>

<#items as hint>
${hint?counter}. ${hint}
</#items>
</#list>
</#macro>
<#macro plainSites ranking column noun>

| ${column} | ${noun} | Owner | Site |
|--:|--:|---|---|
<#list ranking.rows + ranking.rest???then([ranking.rest], []) as site>
<#local amount = (noun == "Calls")?then(site.shortLived, site.totals.peak)>
| ${c.measured(amount)} | ${words.few(amount)} | ${site.ownerTitle} | <#if site.path?has_content>${where(site, cell)}<#else>${count(ranking.omitted)} more</#if> |
</#list>
</#macro>
# Native memory report

**${f.verdicts[diagnosis]}:** ${f.conclusion()}<#list findings[0..*1]?filter(first -> f.place(first)?has_content) as first>, at ${c.route(f.place(first), code)}</#list>.

<#list f.leadingSites()>
<#items as lead>**${lead.label}:** ${holding(lead.site, lead.measure)}.<#sep> </#items>

</#list>
<@c.warnings warnings/>
<#list findings[0..*f.shownFindings] as finding>
**${finding?counter}. ${f.title(finding)}: ${f.amount(finding)}**${f.pace(finding)}<#if finding.path??> at ${where(finding, code)}</#if>

${f.evidence(finding)} ${f.advice(finding)}

<#if finding.stack??>
<@c.details "Full stack">

${c.route(finding.stack, code)}
</@c.details>

</#if>
</#list>
<#if f.caveat()?has_content>
${f.caveat()?trim}

</#if>
Allocated ${exact(totals.allocated)} in ${words.blocks(totals.allocated, "call")} over ${duration(recording.seconds)}.<#rt>
<#if frees>
 Unfreed at the end: ${exact(totals.unfreed)} in ${words.blocks(totals.unfreed, "block")}. Peak: ${exact(totals.peak)} at ${duration(timeline.peakSeconds)}.<#rt>
<#else>
 Unfreed and peak: **unknown**.<#rt>
</#if>
<#if (recording.interval > 0)>
 ${c.estimates(recording, totals)}<#rt>
</#if>
<#if leftOut?has_content>
 Filters apply: see [what they left out](#left-out).<#rt>
</#if>
<#if (nmt.totals.committed.value)??>
 **Invisible to NMT:** ${c.measured(nmt.profileOnly)} of the ${nmt.measure} bytes<#list nmt.unseenSites.rows[0..*1] as site>, with ${c.measured(site.totals[nmt.measure])} at ${where(site, code)}</#list> ([details](#nmt-beside-the-profile)).<#rt>
</#if>


<#list owners>

| Category | % | Allocated | Calls | Unfreed | At peak |
|---|--:|--:|--:|--:|--:|
<#items as owner>
| ${owner.title} | ${percent(owner.share)} | ${c.approx(owner.totals.allocated)} | ${c.approxCount(owner.totals.allocated)} | ${c.measured(owner.totals.unfreed!)} | ${c.measured(owner.totals.peak!)} |
</#items>
</#list>

## ${frees?then("Unfreed", "Allocated")} memory by site
<#if sites.application.rows?has_content>
<@siteTable sites.application/>
<#else>

${words.noSites}
</#if>
<#if sites.others.rows?has_content>
<@c.details words.otherSites>
<@siteTable sites.others true/>
</@c.details>
</#if>
<#if process??>
<#import "process-section.ftl" as whole>
<@whole.section process/>
</#if>
<#if nmt??>
<#include "nmt-beside.ftl">
</#if>
<#if frees>

## Live bytes over time

```text
${sparkline(timeline.highest, 64)}
${""?right_pad(timeline.peakPoint)}^ peak: ${c.approx(totals.peak)} at ${duration(timeline.peakSeconds)} of ${duration(timeline.seconds)}
```
<#if sites.atPeak.rows?has_content>
<@c.details words.peakSites>
<@plainSites sites.atPeak "At peak" "Blocks"/>
</@c.details>
</#if>
<#if sites.shortLived.rows?has_content>
<@c.details words.churn>
<@plainSites sites.shortLived "Short-lived" "Calls"/>
</@c.details>
</#if>
</#if>
<#if leftOut?has_content>

## Left out

${words.leftOutNote}
<@c.filters leftOut/>
</#if>
<#if hotspots??>
<@h.sections hotspots/>
</#if>
<#if callTree?has_content>

## Call tree
<@c.details "The heavy branches, from the roots down">

```text
<#list callTree as branch>
${percent(branch.share)?left_pad(6)} ${size(branch.bytes)?left_pad(9)}  ${""?right_pad(2 * branch.depth)}${line(branch.first)}<#if (branch.skipped > 0)> → (${branch.skipped} more)</#if><#if branch.last??> → ${line(branch.last)}</#if>
</#list>
```
</@c.details>
</#if>
<#if threads.rows?has_content>

## Threads
<@c.details words.threadsNote>

| Allocated | Calls | Unfreed | Thread |
|--:|--:|--:|---|
<#list threads.rows + threads.rest???then([threads.rest], []) as thread>
| ${c.approx(thread.allocated)} | ${c.approxCount(thread.allocated)} | ${c.measured(thread.unfreed!)} | <#if thread.name == "">${count(thread.names)} more<#else>${cell(thread.name)}<#if (thread.names > 1)> × ${count(thread.names)}</#if></#if> |
</#list>
</@c.details>
</#if>
<#if sizes?has_content>

## Allocation sizes
<@c.details words.sizesNote>

| Up to | Calls | Allocated | Unfreed |
|--:|--:|--:|--:|
<#list sizes as row>
| ${size(row.upToBytes)} | ${c.approxCount(row.allocated)} | ${c.approx(row.allocated)} | ${c.measured(row.unfreed!)} |
</#list>
</@c.details>
</#if>

## Recording

<@c.facts recording/>

${words.coverage}
<@c.trimmed limits/>
