<#-- What is said of the whole process, in Markdown and HTML alike. Backticks mark code. -->

<#function part process kind>
  <#return process.parts?filter(row -> row.kind == kind)?first!>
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
      <#return ([process.heapInUse???then(size(process.heapInUse.last) + process.traits?seq_contains("heap-use-has-garbage")?then(" in use, with garbage", " kept after collection"), ""),
          process.maxHeap???then("may grow to " + size(process.maxHeap), "")])?filter(text -> text != "")?join("; ")>
    <#on "thread-stacks">
      <#return process.threads???then(fromTo(process.threads) + " threads", "")>
    <#on "malloc">
      <#if part(process, "allocator")?has_content><#return "Live blocks, the JVM's included"></#if>
      <#return process.measured?then("Live or freed", "Live blocks, as far as they are known")>
    <#on "other">
      <#return "Such as " + alternatives(process)>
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
    <#local notes += ["This ZGC maps its heap three times, and RSS counts each. The container is charged only once."]>
  </#if>
  <#if (process.processes > 1)>
    <#local notes += ["The readings are of ${count(process.processes)} different processes. This is the one with the most growth to explain, or else the largest."]>
  </#if>
  <#return notes>
</#function>
