<#-- NMT beside the profile. Included by profile.ftlh, whose siteTable it uses. -->
<#import "nmt-parts.ftlh" as n>
<#import "../markdown/nmt-words.ftl" as w>
<#if besideNmt>
<@p.section "nmt" "NMT beside the profile" w.besideNote(nmt, leftOut?has_content)>
<@p.table "nmt-beside" "sites">
<thead><tr><th class="grow">Seen by</th><@n.heads ["Profile, " + nmt.measure, "NMT" + nmt.hasBaseline?then(", change", "")]/></tr></thead>
<#list w.besideRows(nmt, c.measured) as row>
<tr><td><strong>${row.who}</strong>: ${row.what}</td><td class="number" data-unit="in the profile">${row.profile}</td><td class="number" data-unit="in NMT">${row.nmt}</td></tr>
</#list>
</@p.table>
<#if nmt.totals.resident.value??><p>Resident (RSS): <strong>${w.withDelta(nmt.totals.resident)}</strong></p></#if>
<#if nmt.unseenSites.rows?has_content>
<h3>The application's sites that are invisible to NMT</h3>
<@siteTable "unseen-sites" nmt.unseenSites held held?cap_first false/>
</#if>
<@p.details "NMT's totals and categories">
<@n.totalsTable nmt.totals nmt.hasBaseline/>
<@n.categoryTable nmt.categories nmt.hasBaseline/>
</@p.details>
</@p.section>
</#if>
