<#-- What is said of the whole process, in Markdown and HTML alike. Backticks mark code. -->
<#import "common.ftl" as c>

<#assign mappedThrice = "This ZGC maps its heap three times, and RSS counts each. The container is charged only once.">

<#assign unjudgedHeap = ", and no collection has shown whether that is garbage">

<#function part process kind>
  <#return process.parts?filter(row -> row.kind == kind)?first!>
</#function>

<#function noun row>
  <#return {"java-heap": "the Java heap", "malloc": "`malloc`'s memory", "allocator": "freed memory that glibc keeps", "other": "unexplained memory"}[row.kind]!row.title?lower_case>
</#function>

<#function summary process>
  <#local text = "RSS is ${size(process.resident)}">
  <#if process.limit??><#local text += ", of a container limit of ${size(process.limit)}"></#if>
  <#if !process.growth??><#return text + "."></#if>
  <#return text + ". It changed by ${change(process.growth)} over "
      + process.seconds???then(duration(process.seconds?last), "${count(process.readings)} readings") + ".">
</#function>

<#-- What a part is, where its title does not say it. -->
<#function meaning row process>
  <#switch row.kind>
    <#on "java-heap">
      <#return ([process.heapInUse???then(size(process.heapInUse.last) + " " + inUse(process)?remove_ending(","), ""),
          process.maxHeap???then("may grow to " + size(process.maxHeap), "")])?filter(text -> text != "")?join("; ")>
    <#on "thread-stacks">
      <#return process.threads???then(fromTo(process.threads) + " threads", "")>
    <#on "malloc">
      <#if part(process, "allocator")?has_content><#return "Live blocks, the JVM's included"></#if>
      <#return (process.measured && !process.traits?seq_contains("other-allocator"))?then("Live or freed", "Live blocks, as far as they are known")>
    <#on "other">
      <#return (process.profilerBytes * 2 > row.bytes && row.bytes > 0)?then("Probably the profiler's own tables", "Such as " + alternatives(process))>
    <#default>
      <#return "">
  </#switch>
</#function>

<#function fromTo figure>
  <#return (figure.first == figure.last)?then("", count(figure.first) + " to ") + count(figure.last)>
</#function>

<#-- Whatever the readings could not tell apart. -->
<#function alternatives process>
  <#local names = []>
  <#list {"java-heap": "the Java heap", "mapped-files": "mapped files", "allocator": "memory that the allocator keeps",
      "thread-stacks": "thread stacks", "classes": "metaspace"} as kind, name>
    <#if !part(process, kind)?has_content && !(kind == "allocator" && process.measured && !process.traits?seq_contains("other-allocator"))>
      <#local names += [name]>
    </#if>
  </#list>
  <#if !process.measured && part(process, "java-heap")?has_content><#local names += ["parts of the Java heap that are no longer in use"]></#if>
  <#if process.measured && !part(process, "allocator")?has_content><#local names += ["large `malloc` blocks"]></#if>
  <#return (names + ["the collector's tables"])?join(", ") + " or a library's own `mmap`">
</#function>

<#function headline finding process>
  <#local kind = finding.resident.part>
  <#local grew = "RSS grew by ${size(finding.bytes)}" + finding.bytesPerSecond???then(" (${rate(finding.bytesPerSecond)})", "")>
  <#switch kind>
    <#on "java-heap"><#return "${grew} in the Java heap">
    <#on "mapped-files"><#return "${grew} in mapped files" + process.mappedFiles?has_content?then(", most of all " + c.quoted(process.mappedFiles[0].name), "")>
    <#on "allocator"><#return "${grew} that was freed, but that glibc keeps">
    <#on "thread-stacks"><#return "${grew} in thread stacks, from ${fromTo(process.threads)} threads">
    <#on "classes"><#return "${grew} in classes, which keep being loaded">
    <#on "malloc"><#return "${grew} in `malloc`" + isRecorded()?then(" calls that were not recorded", "'s memory")>
    <#default><#return grew + isRecorded()?then(" that live `malloc` blocks do not explain", " that the readings do not explain")>
  </#switch>
</#function>

<#-- Whether the document also has a recording that knows what was freed. -->
<#function isRecorded>
  <#return .data_model.kind == "profile" && .data_model.timeline??>
</#function>

<#function evidence finding process>
  <#local row = part(process, finding.resident.part)>
  <#local text = "From ${size(row.bytes - row.growth)} to ${size(row.bytes)}, of an RSS of ${size(process.resident)}"
      + process.limit???then(" and a limit of " + size(process.limit), "")
      + (process.readings == 2)?then(".", finding.resident.continues?then(", and still growing.", ", and slowing or level by the end."))>
  <#switch row.kind>
    <#on "java-heap">
      <#if !process.heapInUse??><#return text + " A map does not tell objects that are kept from garbage."></#if>
      <#return text + " Objects ${inUse(process)} went from ${size(process.heapInUse.first)} to ${size(process.heapInUse.last)}."
          + process.traits?seq_contains("last-collection-kept-most")?then(" The last collection found most new objects still in use, but those made since may be garbage.", "")
          + process.traits?seq_contains("heap-mapped-thrice")?then(" " + mappedThrice, "")>
    <#on "mapped-files">
      <#return text + " " + process.mappedFiles?filter(each -> (each.growth * 10 >= row.growth))?map(each -> "${c.quoted(each.name)} grew by ${size(each.growth)}.")?join(" ")>
    <#on "malloc">
      <#return text + (process.measured && !part(process, "allocator")?has_content)?then(" It may be live, or freed and kept by glibc.", "")>
    <#on "other"><#return text + " It may be ${alternatives(process)}.">
    <#default><#return text>
  </#switch>
</#function>

<#function inUse process>
  <#return process.traits?seq_contains("heap-use-has-garbage")?then("in use, garbage included,", "that outlived a collection")>
</#function>

<#-- For a leak in a recording that also holds memory outside malloc. -->
<#function share finding process>
  <#return "${size(finding.resident.bytes)} of this is resident in ${noun(part(process, finding.resident.part))}.">
</#function>

<#-- The conclusion when there is no recording. -->
<#function withoutFindings process>
  <#if !process.growth??><#return "one reading of a process cannot show what grows. Give two or more, or use `nativemem-report record PID`"></#if>
  <#if !process.measured><#return "nothing grew much by the JVM's own figures, but it takes `/proc/PID/smaps` to be sure"></#if>
  <#if .data_model.diagnosis == "unknown" && process.processes == 1><#return "the earlier reading is from the JVM's warm-up, when every process grows. Take one more, later"></#if>
  <#return process.heapAwaitsCollection?then("only the Java heap kept growing" + unjudgedHeap, "no part of the process kept growing") + (process.processes > 1)?then(", but the readings are of different processes", "")>
</#function>

<#function heapUse process>
  <#if !process.heapInUse??><#return ""></#if>
  <#if process.heapAwaitsCollection><#return " To see what is kept, record across a collection."></#if>
  <#return " The objects ${inUse(process)} went from ${size(process.heapInUse.first)} to ${size(process.heapInUse.last)}.">
</#function>

<#-- With no finding, the reader still wants to know why RSS is what it is. -->
<#function caveat process>
  <#if process.growth?? && (process.growth * 10 > process.resident)>
    <#local most = process.parts?sort_by("growth")?last>
    <#return summary(process) + " Most of that is in ${noun(most)}"
        + (most.kind == "java-heap")?then(", whose pages become resident as objects first pass through them."
            + heapUse(process), ", and looks like warm-up. A longer recording would tell.")>
  </#if>
  <#local largest = process.parts?sort_by("bytes")?last>
  <#return summary(process) + " The largest part is ${noun(largest)}, with ${size(largest.bytes)}."
      + (largest.bytes * 2 > process.resident)?then(" " + advice(largest.kind, process), "")>
</#function>

<#-- The next step for a part that is too large. -->
<#function advice kind process>
  <#switch kind>
    <#on "java-heap">
      <#return process.heapCanPassLimit?then("At its maximum the heap would take the process past its limit: lower `-Xmx`, or raise the limit. ", "")
          + "To see what it holds, take a heap dump: `jcmd PID GC.heap_dump FILE`.">
    <#on "mapped-files">
      <#return "Find the code that maps them: a `MappedByteBuffer` stays mapped until it is collected. Under pressure the kernel can drop such pages, unless the files are in memory, as on `tmpfs`.">
    <#on "allocator">
      <#return "The code did free it. Start the JVM with `MALLOC_ARENA_MAX=2`, or return it with `jcmd PID System.trim_native_heap` (`-XX:TrimNativeHeapInterval` does so regularly).">
    <#on "thread-stacks">
      <#return "`jcmd PID Thread.print` names the threads. Shut down each executor, or share one.">
    <#on "classes">
      <#return "`jcmd PID VM.classloader_stats` counts the classes of each loader, and a heap dump shows what keeps a loader alive.">
    <#on "malloc">
      <#return process.traits?seq_contains("late-libraries-hooked")?then(
          "Look for a call that the profiler does not hook, such as `memalign`, or an FFM downcall straight to `malloc`.",
          "`nativemem-report record PID` names the code that allocates it.")>
    <#default>
      <#if process.traits?seq_contains("other-allocator")>
        <#return "The allocator's own statistics say how much it keeps.">
      </#if>
      <#return part(process, "allocator")?has_content?then(
          "Restart with `-XX:NativeMemoryTracking=summary` to see whether the JVM mapped it.",
          "`nativemem-report record PID` tells these apart.")>
  </#switch>
</#function>

<#-- What the reader must know about the table. -->
<#function notes process>
  <#local notes = []>
  <#if process.untouched??>
    <#local notes += ["The unfreed bytes are mostly not resident: they grew by ${size(process.untouched.liveBytes)}, of which at most ${size(process.untouched.residentBytes)} became RSS. A page counts only once it is written to."]>
  </#if>
  <#if process.heapCanPassLimit>
    <#local notes += ["If the Java heap grows to its maximum, the process will pass its limit."]>
  </#if>
  <#if !process.measured>
    <#local notes += ["The parts are estimates from the JVM's own figures. `/proc/PID/smaps` would measure them."]>
  </#if>
  <#if process.traits?seq_contains("heap-mapped-thrice")>
    <#local notes += [mappedThrice]>
  </#if>
  <#if (process.processes > 1)>
    <#local notes += ["The readings are of ${count(process.processes)} different processes. This is the one with the most growth to explain, or else the largest."]>
  </#if>
  <#return notes>
</#function>
