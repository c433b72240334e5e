package nativemem.findings;

import java.util.List;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.attribution.SiteTree;
import nativemem.profile.Usage;

/**
 * What a person would go and fix: a part of the {@link SiteTree}.
 *
 * @param own those of the reader's frames that name it
 * @param callers how many callers of the last shared frame hold memory, if the site spans several
 */
public record Site(Route route, List<Function> own, int callers, int[] stacks, Usage usage) {}
