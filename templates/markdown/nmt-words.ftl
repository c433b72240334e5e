<#-- How NMT's quantities are worded, in plain text, for Markdown and HTML alike. -->
<#assign scales = {"1024": "KB", "1048576": "MB", "1073741824": "GB"}>
<#assign derivedNote = "Derived figures are sums of the categories, as this JDK prints no such total. They miss what is below the report's scale, and blocks that NMT does not count.">
<#assign orderNote = "By how far each moved, from its lowest to its highest. The change is from the first report to the last.">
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
  <#if quantity.change == 0><#return quantity.bound?then("", "0 B")></#if>
  <#return quantity.bound?then("up to ", "") + change(quantity.change)>
</#function>

<#function withDelta quantity unit="size">
  <#if !quantity.value??><#return ""></#if>
  <#return now(quantity, unit) + ((quantity.change!0) != 0)?then(" (${delta(quantity, unit)})", "")>
</#function>

<#function relative quantity>
  <#if (quantity.change!0) == 0 || (quantity.below + quantity.beforeBelow > 0)><#return ""></#if>
  <#if !quantity.share??><#return "new"></#if>
  <#local text = percent(quantity.share)>
  <#return (quantity.share > 0 && !text?starts_with("<"))?then("+", "") + text>
</#function>

<#function standing row>
  <#return row.standing???then(" (" + (row.standing == "jvm")?then("the JVM's own", row.standing) + ")", "")>
</#function>

<#-- A C++ function without its parameters, which can run to hundreds of characters. -->
<#function shortFrame frame>
  <#return (frame?index_of("(") > 0)?then(frame?keep_before("("), frame)>
</#function>

<#function siteHint row>
  <#return row.direct?then(" (direct buffers or Unsafe)", "")>
</#function>

<#--
  One statement of the answer, as parts and a note. A part is our text, {"strong": our text} or
  {"name": text from the input}. In a note, backticks mark code.
-->
<#function sentence statement>
  <#local row = statement.category!{} name = {"name": row.name!""} meaning = row.meaning!"">
  <#switch statement.kind>
    <#on "largest", "largest-shown">
      <#local label = (statement.kind == "largest")?then("Largest", "Largest shown") + " outside the Java heap:">
      <#return {"parts": [{"strong": label}, " ", name, ", with ${now(row.committed)}."], "note": ""}>
    <#on "grew-most", "grew">
      <#return {"parts": [{"strong": (statement.kind == "grew")?then("Also grew:", "Grew most:")}, " ", name, ", by ${delta(row.committed)}."], "note": meaning}>
    <#on "rose-and-fell">
      <#return {"parts": [{"strong": "Rose and fell again:"}, " ", name, ", by ${change(row.rise)}, ending at ${now(row.committed)}."], "note": meaning}>
    <#on "no-growth">
      <#return {"parts": [{"strong": "No category is known to have grown"}, " by ${size(timeline.floor)} or more."], "note": ""}>
    <#on "no-change">
      <#return {"parts": [{"strong": "No change"}, " that counts in any category's committed bytes."], "note": ""}>
    <#on "site">
      <#local site = statement.site>
      <#return {"parts": [{"strong": site.bytes.change???then("Call site that changed most:", "Largest call site shown:")}, " ",
        {"name": shortFrame(site.frames[0]!"no stack")}, "${siteHint(site)}, with ${withDelta(site.bytes)}."], "note": ""}>
    <#default>
      <#local label = (statement.kind == "largest-change")?then("Largest change shown", statement.kind?cap_first)>
      <#local whole = (statement.kind == "largest-change" && totals.committed.change??)?then(", of ${delta(totals.committed)} in all", "")>
      <#return {"parts": [{"strong": "${label}: ${delta(row.committed)} committed"}, " in ", name, whole + "."], "note": (row.committed.change > 0)?then(meaning, "")}>
  </#switch>
</#function>

<#-- The first screen of a document: its leading statement, and what qualifies that. -->
<#function opening>
  <#local undeciding = []>
  <#list categories.rows?filter(row -> (row.standing!) == "jvm") as row>
    <#local undeciding += [row?is_first?then("The JVM's own memory, which does not decide: ", ""), {"name": row.name}, " " + delta(row.committed) + row?has_next?then(", ", ".")]>
  </#list>
  <#return answer[0..*1]?map(statement -> sentence(statement))?sequence + [
    ((verdict!) == "inconclusive")?then([{"strong": "No verdict:"}, " a report is incomplete or unsound, so the figures below may mislead."], []),
    undeciding,
    (verdict?? || timeline??)?then([], [{"name": candidate[0]}, " shows one moment: give two or more reports to see what grows."])
  ]?filter(parts -> parts?has_content)?map(parts -> {"parts": parts, "note": ""})?sequence>
</#function>

<#-- The other statements of the answer. -->
<#function hints>
  <#return answer[answer?has_content?then(1, 0)..*answer?size]?map(statement -> sentence(statement))>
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

<#function besideNote beside filtered=false>
  <#local text = "The two overlap, so never add them, and neither is RSS. " + beside.hasBaseline?then(
    "NMT's figures are changes from its first reading to its last, and match the profile's only as far as the two cover the same time.",
    "NMT's figures count from the start of the JVM, and the profile's from the start of the recording. Give a report from before and one from after to compare growth.")>
  <#local text += filtered?then(" Filters apply to the profile alone.", "")>
  <#if beside.totals.malloc.value??><#return text + " A jcmd call can leave a 1 MiB buffer that only the profile counts."></#if>
  <#return text + " NMT's committed total, malloc and mmap together, is ${now(beside.totals.committed)}" + beside.hasBaseline?then(" (${delta(beside.totals.committed)}).", ".")>
</#function>
