<#-- Readings of a process, with neither a recording nor NMT. -->
<#import "page.ftlh" as p>
<#import "findings.ftlh" as found>
<#import "process-parts.ftlh" as whole>
<@p.page title="Process memory report" sections=found.navigation() + {"process": "Process"}>
<@found.answer/>
<@p.warnings warnings/>
<@found.section/>
<@whole.section/>
</@p.page>
