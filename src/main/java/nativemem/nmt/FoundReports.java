package nativemem.nmt;

import java.util.List;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/**
 * The NMT reports in one text, in order, and what the reader must know about them.
 *
 * @param whyNone for a text with no snapshot, the cause and what to do
 * @param firstStamp when the text says that its first report was taken, as {@code 2026-01-31 23:59}
 */
public record FoundReports(
    List<Snapshot> snapshots,
    List<Warning> warnings,
    String whyNone,
    @Nullable String firstStamp) {}
