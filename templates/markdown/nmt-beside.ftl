<#-- NMT beside the profile. Included by profile.ftl, whose siteTable it uses. -->
<#import "nmt-common.ftl" as n>
<#import "nmt-words.ftl" as w>
<#if nmt.totals.committed.value?? || nmt.categories.rows?has_content>

## NMT beside the profile

| Seen by | Memory | Profile, ${nmt.measure} | NMT${nmt.hasBaseline?then(", change", "")} |
|---|---|--:|--:|
<#list w.besideRows(nmt, c.measured) as row>
| ${row.who} | ${row.what} | ${row.profile} | ${row.nmt} |
</#list>

${w.besideNote(nmt, leftOut?has_content)}
<#if nmt.totals.resident.value??>

Resident (RSS): ${w.withDelta(nmt.totals.resident)}.
</#if>
<#if nmt.unseenSites.rows?has_content>

Invisible to NMT: ${exact(nmt.profileOnly)}, of which the application's sites are:
<@siteTable nmt.unseenSites/>
</#if>
<@c.details "NMT's totals and categories">
<@n.totalsTable nmt.totals nmt.hasBaseline/>
<#if nmt.categories.rows?has_content>
<@n.categoryTable nmt.categories nmt.hasBaseline/>
</#if>
</@c.details>
</#if>
