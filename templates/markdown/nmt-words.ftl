<#-- How NMT's quantities are worded, in plain text, for Markdown and HTML alike. -->
<#assign scales = {"1024": "KB", "1048576": "MB", "1073741824": "GB"}>
<#assign derivedNote = "Derived figures are sums of the categories, as this JDK prints no such total. They miss what is below the report's scale, and blocks that NMT does not count.">
<#assign blindSpot = "NMT counts only what the JVM itself allocates. Memory that zlib or a JNI library takes from malloc is not here; a malloc profile shows it. Committed memory need not be resident.">

<#function amount below unit value="">
  <#if !value?is_number><#return "unknown"></#if>
  <#if (below > 0)><#return "below 1 " + scales[below?c]></#if>
  <#return (unit == "count")?then(count(value), size(value))>
</#function>

<#function now quantity unit="size">
  <#return amount(quantity.below, unit, quantity.value!"")>
</#function>

<#-- The value as NMT printed it, so that the reader can find it in the report. -->
<#function printed quantity scale>
  <#if (quantity.value!0) == 0 || !["B", "KB"]?seq_contains(scale)><#return ""></#if>
  <#return (scale == "B")?then(" (${count(quantity.value)} bytes)", " (${count(quantity.value / 1024)} KB)")>
</#function>

<#function before quantity unit="size">
  <#return amount(quantity.beforeBelow, unit, quantity.before!"")>
</#function>

<#-- A part of a category, which most categories simply do not have. -->
<#function part quantity>
  <#return ((quantity.value!0) > 0)?then(now(quantity), "")>
</#function>

<#-- A change from or to something below the scale is a bound, where the scale is coarse enough to matter. -->
<#function delta quantity unit="size">
  <#if !quantity.change??><#return "unknown"></#if>
  <#if unit == "count"><#return (quantity.change > 0)?then("+", "") + count(quantity.change)></#if>
  <#local hidden = quantity.below + quantity.beforeBelow>
  <#if quantity.change == 0><#return (hidden > 0)?then("", "0 B")></#if>
  <#return (hidden * 20 > quantity.change?abs)?then("up to ", "") + change(quantity.change)>
</#function>

<#function withDelta quantity unit="size">
  <#if !quantity.value??><#return ""></#if>
  <#return now(quantity, unit) + ((quantity.change!0) != 0)?then(" (${delta(quantity, unit)})", "")>
</#function>

<#function relative quantity>
  <#if (quantity.change!0) == 0 || (quantity.below + quantity.beforeBelow > 0)><#return ""></#if>
  <#if !quantity.share??><#return "new"></#if>
  <#return (quantity.share >= 0.0005)?then("+", "") + percent(quantity.share)>
</#function>

<#function standing row>
  <#return row.standing???then(" (" + (row.standing == "jvm")?then("the JVM's own", row.standing) + ")", "")>
</#function>

<#-- A C++ function without its parameters, which can run to hundreds of characters. -->
<#function shortFrame frame>
  <#return (frame?index_of("(") > 0)?then(frame?keep_before("("), frame)>
</#function>

<#-- These allocate straight from Java code, which NMT cannot name. -->
<#function siteHint row>
  <#local unnamed = row.frames?has_content && (row.frames?size <= 2) && row.frames[0]?starts_with("0x")>
  <#local direct = row.frames?has_content && row.frames[0]?starts_with("Unsafe_AllocateMemory")>
  <#return (direct || unnamed && row.category == "Other")?then(" (direct buffers or Unsafe)", "")>
</#function>

<#-- The totals that are known on either side. -->
<#function totalRows totals>
  <#local mark = totals.derived?then(" (derived)", "")>
  <#return [
    {"title": "Committed", "quantity": totals.committed, "unit": "size"},
    {"title": "Reserved", "quantity": totals.reserved, "unit": "size"},
    {"title": "Malloc" + mark, "quantity": totals.malloc, "unit": "size"},
    {"title": "Outstanding malloc blocks" + mark, "quantity": totals.blocks, "unit": "count"},
    {"title": "Malloc peak", "quantity": totals.mallocPeak, "unit": "size"},
    {"title": "Mmap committed" + mark, "quantity": totals.mmapCommitted, "unit": "size"},
    {"title": "Mmap reserved" + mark, "quantity": totals.mmapReserved, "unit": "size"},
    {"title": "Threads", "quantity": totals.threads, "unit": "count"},
    {"title": "Classes", "quantity": totals.classes, "unit": "count"},
    {"title": "Resident (RSS)", "quantity": totals.resident, "unit": "size"}
  ]?filter(row -> row.quantity.value?? || row.quantity.before??)>
</#function>

<#-- The runs of one side. Pass code, or line outside Markdown. -->
<#function side names span>
  <#return span(names[0]) + (names?size > 1)?then(" and ${count(names?size - 1)} more", "")>
</#function>

<#function ruleNote rules runs>
  <#return "A change in a category's committed bytes counts from ${size(rules.minBytes)} and ${rules.minPercent}%, beyond NMT's rounding."
    + (runs > 2)?then(" Figures are medians, and a change must hold between any two runs.", "")
    + rules.includesJvm?then("", " The Java heap, GC, JIT compiler and NMT's own memory decide only with `--include-jvm`.")>
</#function>

<#-- What each tool sees. The rows overlap in part, so they have no total. -->
<#function besideRows beside measured>
  <#local totals = beside.totals>
  <#local mark = totals.derived?then(" (derived)", "")>
  <#return [
    {"who": "Both", "what": "The JVM's own malloc, direct buffers included", "profile": measured(beside.both), "nmt": tracked(beside, totals.malloc) + mark},
    {"who": "Only the profile", "what": "Malloc by native libraries, such as zlib, JNI code and the profiler", "profile": measured(beside.profileOnly), "nmt": "invisible"},
    {"who": "Only NMT", "what": "Committed mmap: Java heap, thread stacks, metaspace, code", "profile": "invisible", "nmt": tracked(beside, totals.mmapCommitted) + mark}
  ] + (beside.undetermined.samples > 0)?then(
    [{"who": "Cannot tell", "what": "Stacks without native frames", "profile": measured(beside.undetermined), "nmt": "unknown"}], [])>
</#function>

<#function tracked beside quantity>
  <#if !quantity.value??><#return "not recorded apart"></#if>
  <#return beside.hasBaseline?then(delta(quantity), now(quantity))>
</#function>

<#function besideNote beside>
  <#local text = "The two overlap, so never add them, and neither is RSS. " + beside.hasBaseline?then(
    "NMT's figures are changes from its first reading to its last, and match the profile's only as far as the two cover the same time.",
    "NMT's figures count from the start of the JVM, and the profile's from the start of the recording. Give a report from before and one from after to compare growth.")>
  <#if beside.totals.malloc.value??><#return text + " A jcmd call can leave a 1 MiB buffer that only the profile counts."></#if>
  <#return text + " NMT's committed total, malloc and mmap together, is ${now(beside.totals.committed)}" + beside.hasBaseline?then(" (${delta(beside.totals.committed)}).", ".")>
</#function>
