<#-- How a comparison is put into words, for Markdown and HTML alike. The text is our own, and
     backticks in it mark code. Names from an input are left to the caller: see place() and files(). -->
<#import "common.ftl" as c>

<#assign verdicts = {
  "regression": "Regression",
  "improvement": "Improvement",
  "no-change": "No change",
  "inconclusive": "No verdict"
}>

<#-- How many causes get a paragraph of evidence. The others are rows. -->
<#assign toldCauses = 3>

<#-- The cause that the first sentence names, as a list of one or none. -->
<#function leading>
  <#return (verdict == "regression" || verdict == "improvement")?then(causes.rows[0..*1], [])>
</#function>

<#-- What follows the verdict. With a leading() cause that has a place(), "at" and that follow it. -->
<#function conclusion>
  <#if leading()?has_content><#return summary(causes.rows[0])></#if>
  <#if verdict == "inconclusive"><#return "the inputs cannot show whether anything got worse, for the reason in the warning below"></#if>
  <#local what = {"unfreed": "stranded blocks", "peak": "peak", "allocated": "allocated bytes"}>
  <#return "nothing that counts changed in the application's " + rules.includesJvm?then("or the JVM's ", "")
      + rules.failOn?map(measure -> what[measure])?join(" or ")>
</#function>

<#-- The reader's own frames of a cause. -->
<#function place cause>
  <#return cause.path?drop_while(step -> !step.own)>
</#function>

<#-- What stands for the path of a cause that has none. -->
<#function whole cause>
  <#if cause.owner != "application"><#return cause.ownerTitle></#if>
  <#return cause.what!cause.callers?has_content?then("several sites", "the application as a whole")>
</#function>

<#function about delta>
  <#return (delta.before.estimated || delta.after.estimated)?then("about ", "")>
</#function>

<#function summary cause>
  <#local delta = cause.change worse = (delta.bytes > 0)>
  <#local amount = about(delta) + change(delta.bytes)>
  <#local scope = cause.path?has_content?then("", " in " + whole(cause))>
  <#local blocks = (delta.after.blocks - delta.before.blocks)?abs>
  <#if (cause.objects!1) == 0 && cause.kind == "class-loader-leak" && delta.standing == "real">
    <#return "${amount} in the jars of class loaders that are ${worse?then('no longer', 'now')} closed">
  <#elseif cause.objects??>
    <#return "${about(delta)}${count(cause.objects?abs)} ${worse?then('more', 'fewer')} "
        + (cause.kind == "thread-leak")?then("threads started and never ended", "class loaders made and never released")>
  </#if>
  <#if delta.measure == "peak"><#return "${amount} at the peak${scope}"></#if>
  <#if delta.measure == "allocated"><#return "${amount} allocated${scope}"></#if>
  <#if !cause.kind?? || cause.kind == "pool"><#return "${amount} unfreed${scope}"></#if>
  <#return amount + ((delta.after.blocks > delta.before.blocks) == worse && blocks != 0)?then(" in " + c.plural(blocks, "block"), "")
      + cause.what???then(" of " + cause.what, "")
      + (cause.kind == "never-closed")?then(" never closed", " never freed") + scope>
</#function>

<#function evidence cause>
  <#local delta = cause.change>
  <#local figures = "${measure(cause)?cap_first}: ${figure(delta.before, delta.beforeRange)} → ${figure(delta.after, delta.afterRange)}.">
  <#if !cause.evidence??><#return figures></#if>
  <#local seen = cause.evidence young = seen.made - seen.freed - seen.stranded>
  <#local made = " The ${(delta.bytes > 0)?then('candidate', 'baseline')} made ${about(delta)}${c.plural(seen.made, 'block')} here">
  <#if cause.objects??><#return figures></#if>
  <#if cause.what?? && !cause.path?has_content>
    <#return figures + cause.callers?has_content?then(" The code named only needed the memory first, and may not be the cause.", "")>
  </#if>
  <#if delta.measure == "peak">
    <#return figures + " That is ${about(delta)}${c.plural(delta.after.blocks, 'block')} at once, where there ${(delta.before.blocks == 1)?then('was', 'were')} ${count(delta.before.blocks)}.">
  </#if>
  <#if delta.measure == "allocated"><#return figures + made + "."></#if>
  <#if cause.kind == "never-closed"><#return figures + made + ", and the garbage collector had to free ${count(seen.collected)} of them."></#if>
  <#return figures + made + (seen.freed == 0)?then(" and freed none", ", freed ${count(seen.freed)} and left ${count(seen.stranded)} behind")
      + (seen.trend == "growing")?then(", all through the run.", ".")
      + (young > 0)?then(" Another ${count(young)} are in use, or too young to judge.", "")>
</#function>

<#function measure cause>
  <#if cause.change.measure != "unfreed"><#return cause.change.measure></#if>
  <#return {"never-closed": "never closed", "pool": "unfreed", "": "unfreed"}[cause.kind!""]!"stranded">
</#function>

<#-- One side's size, with its range if its runs differ. -->
<#function figure amount range>
  <#return c.measured(amount) + (size(range.lowest) != size(range.highest))?then(" (${size(range.lowest)} to ${size(range.highest)})", "")>
</#function>

<#function relative delta>
  <#if !delta.share??><#return (delta.bytes == 0)?then("", "new")></#if>
  <#if delta.after.bytes == 0><#return "gone"></#if>
  <#return (delta.share >= 0.0005)?then("+", "") + percent(delta.share)>
</#function>

<#-- Why a change does not count; empty if it does, or is too small to need a reason. -->
<#function excuse delta>
  <#return {"real": "", "below the thresholds": "", "not chosen to decide": "not in `--fail-on`"}[delta.standing]!delta.standing>
</#function>

<#-- Said below the verdict, of changes that a reader could expect to count. Empty if there are none. -->
<#function caveat>
  <#local notes = []>
  <#list owners[0].changes as delta>
    <#local moved = "${(delta.bytes > 0)?then('rose', 'fell')} by ${about(delta)}${size(delta.bytes?abs)}">
    <#if delta.standing == "too few runs to tell" && (delta.bytes > 0)>
      <#local notes += ["The peak ${moved}, but there are too few runs to tell that from chance: give three a side."]>
    <#elseif delta.standing == "not chosen to decide" && !causes.rows?has_content>
      <#local notes += ["${(delta.measure == 'peak')?then('The peak', delta.measure?cap_first + ' bytes')} ${moved}, which decides only with `--fail-on ${delta.measure}`."]>
    </#if>
  </#list>
  <#if doubtful.rows?filter(cause -> cause.change.measure == "unfreed" && cause.change.standing == "too few runs to tell")?has_content>
    <#local notes += ["For some unfreed memory, listed below, there are too few runs to tell a change from chance."]>
  </#if>
  <#if doubtful.rows?filter(cause -> cause.change.standing == "within sampling error" && cause.change.before.bytes == 0)?has_content>
    <#local notes += ["A new leak may be hiding in the sampling error: see below, or record every call."]>
  </#if>
  <#if doubtful.rows?filter(cause -> cause.change.measure == "unfreed" && cause.change.standing == "waits for the garbage collector" && (cause.change.bytes > 0))?has_content>
    <#local notes += ["More memory, listed below, may be waiting for the garbage collector. A full collection at the end of each run would tell."]>
  </#if>
  <#return notes?join(" ")>
</#function>

<#assign movedTitle = "Moved, and so not counted" totalsTitle = "Totals, and what counts">

<#function doubtfulTitle>
  <#return c.plural(doubtful.rows?size + doubtful.omitted, "other change") + ", not counted">
</#function>

<#assign sharedTitle = "The baseline leaks here too, so this does not fail the check">

<#function shared cause>
  <#return "${figure(cause.change.before, cause.change.beforeRange)} → ${figure(cause.change.after, cause.change.afterRange)} ${measure(cause)}">
</#function>

<#-- The files of one side, run by run, each passed through span. -->
<#function files side span>
  <#return side.inputs?map(run -> run.files?map(name -> span(name))?join(" + ") + (run.moreFiles > 0)?then(" + ${count(run.moreFiles)} more", ""))?join(", ")>
</#function>

<#-- How the files of one side were taken. -->
<#function runs side>
  <#local first = side.inputs[0] files = first.files?size + first.moreFiles>
  <#local parts = (first.processes > 1)?then("${count(first.processes)} processes, added up", (files > 1)?then("${count(files)} files of one process", ""))>
  <#if side.runs == 1><#return "one run" + (parts != "")?then(" of " + parts, "")></#if>
  <#return "${count(side.runs)} repeat runs" + (parts != "")?then(", the first of " + parts, "")>
</#function>

<#function method>
  <#return "A change counts from ${size(rules.minBytes)} and ${rules.minPercent}%"
      + rules.minBlocks???then(", or from ${count(rules.minBlocks)} stranded blocks", "")
      + ". Blocks are stranded if they are unfreed and not merely in use. They are judged site by site, and the other measures in total."
      + (baseline.runs > 1 || candidate.runs > 1)?then(" Figures are medians, with their ranges.", "")
      + rules.scaling???then(" Runs are scaled per ${rules.scaling} to the baseline's work, except for memory that had stopped growing.", "")
      + candidate.leftOut?has_content?then(" Filters apply to both sides.", "")>
</#function>

<#assign peakNote = "The application's own peak leaves out memory that only the garbage collector frees, such as direct buffers.">

<#function undeciding>
  <#return rules.includesJvm?then("Other memory, which does not decide the verdict", "The JVM's own memory, which varies between runs and does not decide the verdict")>
</#function>
