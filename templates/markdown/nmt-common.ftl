<#-- Pieces that the NMT documents share. A quantity has a value, and may have one from before. -->
<#import "common.ftl" as c>
<#import "nmt-words.ftl" as w>

<#-- Sentences of nmt-words.ftl, on one line. -->
<#macro say sentences>
<#list sentences as sentence><#list sentence.parts as part><#if part?is_string>${part}<#elseif part.strong??>**${part.strong}**<#else>${code(part.name)}</#if></#list><#if sentence.note != ""> ${sentence.note}</#if><#sep> </#list><#t>
</#macro>

<#-- The totals as a table: with a baseline, before and after. -->
<#macro totalsTable totals compared>

| Total |<#if compared> Before | After | Change |<#else> Size |</#if>
|---|--:|<#if compared>--:|--:|</#if>
<#list w.totalRows(totals) as row>
| ${row.title} |<#if compared> ${w.before(row.quantity, row.unit)} |</#if> ${w.now(row.quantity, row.unit)} |<#if compared> ${w.delta(row.quantity, row.unit)} |</#if>
</#list>
<#if totals.derived>

${w.derivedNote}
</#if>
</#macro>

<#macro totalsSection totals compared>
<#if w.totalRows(totals)?has_content>

## Totals
<@totalsTable totals compared/>
</#if>
</#macro>

<#macro headline totals scale>
Committed **${w.now(totals.committed)}**${w.printed(totals.committed, scale)} of ${w.now(totals.reserved)} reserved.<#rt>
<#if totals.malloc.value??>
 Malloc: **${w.now(totals.malloc)}**${w.printed(totals.malloc, scale)}<#if totals.blocks.value??> in ${c.plural(totals.blocks.value, "outstanding block")}</#if>${totals.derived?then(" (derived)", "")}.<#rt>
</#if>
<#if totals.mmapCommitted.value??>
 Mmap: **${w.now(totals.mmapCommitted)}** committed of ${w.now(totals.mmapReserved)} reserved${totals.derived?then(" (derived)", "")}.<#rt>
</#if>
<#if totals.resident.value??>
 Resident (RSS): **${w.now(totals.resident)}**.<#rt>
</#if>

</#macro>

<#macro categoryTable ranking compared>
<#local lines = ranking.rows?filter(row -> row.series?has_content)?has_content>
<#local counted = ranking.rows?filter(row -> row.malloc.value??)?has_content>
<#list ranking.rows>

<#if compared>
| Category | Committed before | After | Change | % |${lines?then(" Over time |", "")} Reserved |${counted?then(" Blocks |", "")}
|---|--:|--:|--:|--:|${lines?then("---|", "")}--:|${counted?then("--:|", "")}
<#else>
| Category | Committed | Reserved |${counted?then(" Malloc | Blocks |", "")}
|---|--:|--:|${counted?then("--:|--:|", "")}
</#if>
<#items as row>
<#if compared>
| ${cell(row.name)}${w.standing(row)} | ${w.before(row.committed)} | ${w.now(row.committed)} | ${w.delta(row.committed)} | ${w.relative(row.committed)} |<#if lines> ${sparkline(row.series, 12)} |</#if> ${w.withDelta(row.reserved)} |<#if counted> ${w.withDelta(row.blocks, "count")} |</#if>
<#else>
| ${cell(row.name)} | ${w.now(row.committed)} | ${w.now(row.reserved)} |<#if counted> ${w.part(row.malloc)} | ${w.withDelta(row.blocks, "count")} |</#if>
</#if>
</#items>
</#list>
<@more ranking "category" "categories"/>
</#macro>

<#macro more ranking one many>
<#if (ranking.omitted > 0)>

And ${count(ranking.omitted)} more ${(ranking.omitted == 1)?then(one, many)}.
</#if>
</#macro>

<#macro siteTable ranking malloc>
<#local compared = ranking.rows?filter(row -> row.bytes.before??)?has_content>
<#local measure = malloc?then("Malloc", "Committed")>

|<#if compared> Change | ${measure} before | After |<#else> ${measure} |</#if> ${malloc?then("Blocks", "Reserved")} | Category | Site |
|<#if compared>--:|--:|</#if>--:|--:|---|---|
<#list ranking.rows as row>
|<#if compared> ${w.delta(row.bytes)} | ${w.before(row.bytes)} |</#if> ${w.now(row.bytes)} | ${malloc?then(w.withDelta(row.blocks, "count"), w.withDelta(row.reserved))} | ${cell(row.category)} | ${row.frames?has_content?then(row.frames?map(frame -> cell(w.shortFrame(frame)))?join(" ← "), "no stack")}${w.siteHint(row)} |
</#list>
<@more ranking "site" "sites"/>
</#macro>

<#macro sites mallocSites mmapSites>
<#if mallocSites.rows?has_content>

## Malloc call sites
<@siteTable mallocSites true/>
</#if>
<#if mmapSites.rows?has_content>

## Mmap call sites
<@c.details "Mapped memory, by the code that reserved it">
<@siteTable mmapSites false/>
</@c.details>
</#if>
</#macro>

<#macro footer limits>

${w.blindSpot}
<#if limits.trimmed>

To fit the size budget, rankings are shorter than asked for. `--max-bytes 0` gives everything.
</#if>
</#macro>
