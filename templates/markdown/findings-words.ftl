<#-- How the diagnosis and its findings are worded, for Markdown and HTML alike. The text is our own,
     and backticks in it mark code. Names from an input are left to the caller, through place(). -->
<#import "common.ftl" as c>
<#-- Loaded only if it is used. -->
<#function pw><#import "process-words.ftl" as words><#return words></#function>

<#assign shownFindings = 3>

<#assign verdicts = {
  "leak": "Leak",
  "growth": "Growth, but not a proven leak",
  "none": "No leak found",
  "unknown": "Cannot tell"
}>

<#-- What follows the verdict. With a finding that has a path, "at" and place(finding) follow it. -->
<#function conclusion>
  <#if findings?has_content && diagnosis == "leak" && !findings[0].kind?matches(".*leak|never-closed")>
    <#return "it is listed below, but more of the growth has another cause: " + summary(findings[0])>
  </#if>
  <#if findings?has_content><#return summary(findings[0])></#if>
  <#if kind != "profile"><#return pw().withoutFindings(process)></#if>
  <#if diagnosis == "unknown">
    <#return {
      "no-frees": "this recording cannot show a leak, as it has no frees",
      "nothing-selected": "the filters left nothing to report",
      "incomplete": "no leak shows in what was recorded, but the warning below says what is missing",
      "too-short": "much was allocated just before the end, and may yet be freed. Record for longer",
      "went-idle": "memory grew until the application fell idle, as a leak would and a cache might. Record under load"
    }[doubt]>
  </#if>
  <#local steady = "kept growing by ${size(floorBytes)} or more over ${duration(recording.seconds)}">
  <#if (process.heapAwaitsCollection)!false><#return "no native memory of the application's ${steady}. The Java heap did grow${pw().unjudgedHeap}"></#if>
  <#return "nothing in the application ${steady}">
</#function>

<#-- The frames that the first line names: the reader's innermost, and its caller if that is theirs too. -->
<#function place finding>
  <#return (finding.shared || !finding.path??)?then([], finding.path?drop_while(step -> !step.own)[0..*2])>
</#function>

<#function amount finding>
  <#return (finding.size?? && finding.size.estimated)?then("~", "") + size(finding.bytes)>
</#function>

<#function pace finding>
  <#return finding.bytesPerSecond???then(" (${rate(finding.bytesPerSecond)})", "")>
</#function>

<#-- Class loaders that no collection has yet had the chance to release. -->
<#function awaitsUnloading finding>
  <#return finding.kind == "pool" && (finding.resource!"") == "class-loader">
</#function>

<#function summary finding>
  <#if !finding.size??><#return pw().headline(finding, process)></#if>
  <#if awaitsUnloading(finding)><#return "${objects(finding)} class loaders are either kept or waiting for a full collection"></#if>
  <#switch finding.kind>
    <#on "leak"><#return "${amount(finding)}${pace(finding)}${finding.what???then(' of ' + finding.what, '')} never freed">
    <#on "never-closed"><#return "${finding.what!'native objects'} that are never closed hold up to ${amount(finding)}">
    <#on "thread-leak"><#return "${objects(finding)} threads started and never ended">
    <#on "class-loader-leak"><#return "${objects(finding)} class loaders made and never released">
    <#on "pool"><#return "${amount(finding)} and growing${pace(finding)} in ${finding.what!'memory that waits for the garbage collector'}">
  </#switch>
</#function>

<#function objects finding>
  <#-- A sample cannot tell one block of a loader from another, and a loader has several alike. -->
  <#return finding.size.estimated?then((finding.resource == "thread")?then("about ", "up to "), "") + count(finding.objects)>
</#function>

<#function title finding>
  <#if !finding.size??><#return pw().part(process, finding.resident.part).title></#if>
  <#if awaitsUnloading(finding)><#return "Class loaders piling up"></#if>
  <#if finding.kind == "pool" && !finding.shared && (finding.owner!) == "application"><#return "Left to the garbage collector"></#if>
  <#return {
    "leak": "Leak",
    "never-closed": "Never closed",
    "thread-leak": "Thread leak",
    "class-loader-leak": "Class loader leak",
    "pool": "Cache or pool"
  }[finding.kind]>
</#function>

<#function evidence finding>
  <#if !finding.size??><#return pw().evidence(finding, process)></#if>
  <#return blockEvidence(finding) + (finding.lines?size > 1 && !finding.shared)?then(" They come from lines ${finding.lines?join(', ')}.", "") + finding.resident???then(" " + pw().share(finding, process),
      {"thread": " Each also holds a stack, which is not counted here.",
       "class-loader": " Each also holds metaspace, which is not counted here."}[finding.resource!""]!"")>
</#function>

<#function blockEvidence finding>
  <#local about = finding.size.estimated?then("About ", "")>
  <#local made = about + c.plural(finding.made.blocks, "block") + " made">
  <#if awaitsUnloading(finding)><#return "${objects(finding)?cap_first} loaders are still there, but the recording shows no collection that would have released them."></#if>
  <#switch finding.kind>
    <#on "never-closed"><#return "${made}: ${(finding.freed > finding.collected)?then(count(finding.freed - finding.collected), 'none')} closed, ${count(finding.collected)} freed only by the garbage collector, and ${count(finding.made.blocks - finding.freed)} still held. The size is the most that was held at once.">
    <#on "thread-leak"><#return "${objects(finding)?cap_first} threads still run, started all through the work.">
    <#on "class-loader-leak"><#return "${objects(finding)?cap_first} loaders are still there, made all through the work. They were never closed, or have outlived a collection that would have released them.">
    <#on "pool"><#return "${finding.what???then(finding.what?cap_first + ': ', '')}${about?lower_case}${c.plural(finding.blocks, 'block')} held."
        + (finding.collected > 0)?then(" The garbage collector has freed ${count(finding.collected)} others.", "")
        + finding.shared?then(" The code named is only its first user, not the cause.", "")>
  </#switch>
  <#if finding.freed == 0><#return "${made}, none freed."></#if>
  <#local young = finding.made.blocks - finding.freed - finding.blocks>
  <#return "${made}, ${count(finding.freed)} freed and ${count(finding.blocks)} left behind."
      + (young > 1)?then(" Another ${count(young)} are too young to judge, so the leak may be larger.", "")>
</#function>

<#function advice finding>
  <#if !finding.size??><#return pw().advice(finding.resident.part, process)></#if>
  <#if awaitsUnloading(finding)><#return "Run `jcmd PID GC.run` near the end of a recording: those that outlive it are a leak. Reusing one loader avoids the growth either way."></#if>
  <#if finding.maker??><#return "${finding.hint} A library creates these, at ${c.quoted(c.step(finding.maker))}: if it gives you nothing to close, the fault is the library's."></#if>
  <#if finding.hint??><#return finding.hint></#if>
  <#if finding.kind == "never-closed"><#return "Close it on every path, errors included, as try-with-resources does. If the library gives you nothing to close, reuse the objects."></#if>
  <#if finding.kind == "pool"><#return "Release it explicitly, or record past a full collection to see whether it falls."></#if>
  <#return "Check what should free it on every path, errors included. If it is a cache, give it a bound."
      + finding.mayHaveCleaner?then(" No garbage collection ran late in the recording, so if a `Cleaner` is meant to free it, record across `jcmd PID GC.run`.", "")>
</#function>

<#-- Said once, below the findings. Empty if there is nothing to add. -->
<#function caveat>
  <#if findings?has_content>
    <#return (findings?size > shownFindings)?then("${c.plural(findings?size - shownFindings, 'smaller finding')} can be seen in the tables below. ", "")
        + ((doubt!"") == "incomplete")?then("There may be more than the recording shows.", "")>
  </#if>
  <#if process?? && (process.growth?? || kind != "profile")><#return pw().caveat(process)></#if>
  <#return (diagnosis == "none")?then("This covers `malloc` alone. If the process grew, `nativemem-report record` also accounts for the Java heap, thread stacks and mapped files.", "")>
</#function>

<#-- The sites that answer "what holds the most?", as {"label", "site", "measure"}. Findings replace them. -->
<#function leadingSites>
  <#local measure = timeline???then("unfreed", "allocated") sites = []>
  <#if !findings?has_content && answer.largest??>
    <#if !timeline??><#local label = "The application allocates most at">
    <#elseif answer.largest.owner == "unknown"><#local label = "The code that holds the most cannot be named, as its stack is missing">
    <#else><#local label = "Most unfreed in the application"></#if>
    <#local sites = [{"label": label, "site": answer.largest, "measure": measure}]>
  </#if>
  <#if !findings?has_content && answer.growing??><#local sites += [{"label": "Still growing", "site": answer.growing, "measure": measure}]></#if>
  <#if !findings?has_content && answer.jvm?? && answer.largest??><#local sites += [{"label": "The JVM holds more (${answer.jvm.ownerTitle})", "site": answer.jvm, "measure": measure}]></#if>
  <#local repeats = answer.atPeak?? && sites?filter(lead -> c.route(lead.site.path, line) == c.route(answer.atPeak.path, line))?has_content>
  <#if answer.atPeak?? && !repeats && (!findings?has_content || answer.atPeak.owner == "application")><#local sites += [{"label": "Largest at the peak (${answer.atPeak.ownerTitle})", "site": answer.atPeak, "measure": "peak"}]></#if>
  <#return sites>
</#function>
