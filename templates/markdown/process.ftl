<#-- Readings of a process, with neither a recording nor NMT. -->
<#import "common.ftl" as c>
<#import "process-section.ftl" as whole>
# Process memory report

<@whole.opening><@c.warnings warnings/></@whole.opening>
<@whole.section process/>
