<#-- How a comparison is put into words, as plain text. -->
<#import "common.ftl" as c>

<#function relative delta>
  <#if !delta.share??><#return (delta.bytes == 0)?then("", "new")></#if>
  <#if delta.after.bytes == 0><#return "gone"></#if>
  <#return (delta.share >= 0.0005)?then("+", "") + percent(delta.share)>
</#function>

<#-- What follows "No change". -->
<#function unchanged>
  <#return "in the application's " + rules.includesJvm?then("or the JVM's ", "")
      + (owners[0].changes?size == 1)?then("allocated bytes", "unfreed, peak or allocated bytes")
      + doubtful.rows?has_content?then(" that can be told from noise or that moves a total", " of ${size(rules.minBytes)} and ${rules.minPercent}% or more")>
</#function>

<#function method>
  <#return "A change counts from ${size(rules.minBytes)} and ${rules.minPercent}%: unfreed bytes site by site, the others in total."
      + (baseline.runs > 1 || candidate.runs > 1)?then(" Figures are medians of ${c.plural(baseline.runs, 'baseline run')} and ${c.plural(candidate.runs, 'candidate run')}.", "")
      + rules.scaling???then(" Runs are scaled per ${rules.scaling} to the baseline's work, except for memory that had stopped growing.", "")
      + candidate.leftOut?has_content?then(" Filters apply to both sides.", "")>
</#function>

<#function undeciding>
  <#return rules.includesJvm?then("Other memory, which does not decide the verdict", "The JVM's own memory, which varies between runs and does not decide the verdict")>
</#function>
