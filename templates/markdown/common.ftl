<#-- Pieces that every Markdown document shares. Text from an input goes through code() or cell(). -->

<#-- A size, marked as an estimate if it comes from sampling. -->
<#function approx amount>
  <#return amount.estimated?then("~", "") + size(amount.bytes)>
</#function>

<#function approxCount amount>
  <#return amount.estimated?then("~", "") + count(amount.blocks)>
</#function>

<#-- A size with its sampling error. -->
<#function measured amount="">
  <#if !amount?has_content><#return "unknown"></#if>
  <#return approx(amount) + ((amount.margin!0) > 0)?then(" ± " + size(amount.margin), "")>
</#function>

<#function estimates recording totals>
  <#return "These are estimates from one sample per ${size(recording.interval)}" + totals.allocated.margin???then(", with 95% intervals.", ".")>
</#function>

<#function plural number noun>
  <#return count(number) + " " + noun + (number == 1)?then("", "s")>
</#function>

<#-- A name from an input within our own prose, where backticks mark code. It must not end its span. -->
<#function quoted name>
  <#return "`" + line(name)?replace("`", "'") + "`">
</#function>

<#function step frame>
  <#return frame.name + frame.line???then(":" + frame.line, "")>
</#function>

<#-- A site on one line. Pass code, or cell in a table. -->
<#function route path span>
  <#return path?map(frame -> linked(span(step(frame)), frame))?join(" ← ")>
</#function>

<#-- What follows a route whose memory is spread over several callers. -->
<#function callers site>
  <#return (site.callers > 0)?then(" ← ${count(site.callers)} callers", "")>
</#function>

<#function files recording span>
  <#local more = recording.inputCount - recording.inputs?size>
  <#return recording.inputs?map(name -> span(name))?join(", ") + (more > 0)?then(" and ${count(more)} more", "")>
</#function>

<#function period recording>
  <#return "${duration(recording.seconds)} from ${recording.start}, " + (recording.interval == 0)?then("every call", "one sample per ${size(recording.interval)}")>
</#function>

<#function linked text frame>
  <#return frame.url???then("[${text}](${frame.url})", text)>
</#function>

<#macro warnings notices>
<#list notices>

> [!WARNING]
<#items as notice>
> <#if notice.source??>${code(notice.source)}: </#if>${notice.message}
<#sep>
>
</#sep>
</#items>

</#list>
</#macro>

<#macro details summary>

<details><summary>${summary}</summary>
<#nested>

</details>
</#macro>

<#macro trimmed limits>
<#if limits.trimmed>

<#if limits.detailRows == 0>
To fit the size budget, the detailed sections are left out and rankings stop at ${plural(limits.rows, "row")}. `--max-bytes 0` gives everything.
<#else>
To fit the size budget, detailed rankings stop at ${plural(limits.detailRows, "row")}, per-category tables and lists of callers and callees at ${limits.minorRows}, and stacks at ${limits.frames} frames. `--max-bytes 0` gives everything.
</#if>
</#if>
</#macro>

<#macro filters leftOut>

| Rule | Allocated | Calls | Unfreed |
|---|--:|--:|--:|
<#list leftOut as row>
| ${cell(row.rule)} | ${approx(row.allocated)} | ${approxCount(row.allocated)} | ${measured(row.unfreed!)} |
</#list>
</#macro>

<#macro facts recording>
- Files: ${files(recording, code)} (${plural(recording.chunks, "chunk")})
- Recorded: ${period(recording)}
<#if recording.profiler??>
- Profiler: async-profiler ${code(recording.profiler)}<#list recording.settings as name, value>, ${code(name + "=" + value)}</#list>
</#if>
<#if recording.jvm??>
- JVM: ${code(recording.jvm)}
</#if>
<#if recording.os??>
- OS: ${code(recording.os)}
</#if>
</#macro>
