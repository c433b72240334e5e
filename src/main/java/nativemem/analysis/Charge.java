package nativemem.analysis;

import nativemem.profile.History;
import nativemem.profile.Usage;

/**
 * What one recorded stack allocated, with its frames made readable.
 *
 * @param lines the source line of each of the trace's frames; zero when unknown. Only the
 *     application's stacks have them.
 */
public record Charge(Trace trace, int[] lines, Usage usage, History history) {}
