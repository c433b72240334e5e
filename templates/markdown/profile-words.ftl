<#-- How a profile's tables are worded, for Markdown and HTML alike. Backticks mark code. -->
<#import "common.ftl" as c>

<#assign
  noSites = "None in the application."
  otherSites = "Sites of the JVM and the profiler"
  peakSites = "Sites at the peak"
  churn = "Churn: blocks freed within 100 ms"
  leftOutNote = "None of this is in the other figures."
  threadsNote = "By the thread that allocated, with pools grouped"
  sizesNote = "By block size, in powers of two"
  coverage = "Only `malloc` calls made while recording are counted: not the Java heap, thread stacks or other `mmap`.">

<#function blocks amount noun>
  <#return amount.estimated?then("about ${c.plural(amount.blocks, noun)} (${c.plural(amount.samples, 'sample')})", c.plural(amount.blocks, noun))>
</#function>

<#-- A count of blocks for a table cell. -->
<#function few amount>
  <#return c.approxCount(amount) + amount.estimated?then(" (${c.plural(amount.samples, 'sample')})", "")>
</#function>

<#function course site>
  <#return site.trend + site.bytesPerSecond???then(", " + rate(site.bytesPerSecond), "")>
</#function>
