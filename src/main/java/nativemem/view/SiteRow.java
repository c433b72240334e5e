package nativemem.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A site with its figures.
 *
 * @param path from the allocating function back into the reader's code; empty in a row of sums
 * @param callers above zero if the memory is spread over this many callers of the path's end
 * @param shortLived allocated and freed again within 100 ms; null when frees are unknown
 * @param live bytes at each point of the timeline; null when frees are unknown
 * @param bytesPerSecond null unless growing
 */
public record SiteRow(
    String owner,
    String ownerTitle,
    List<Step> path,
    int callers,
    Totals totals,
    @Nullable Size shortLived,
    long @Nullable [] live,
    @Nullable String trend,
    @Nullable Long bytesPerSecond,
    @Nullable String hint) {}
