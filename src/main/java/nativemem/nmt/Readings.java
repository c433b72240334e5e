package nativemem.nmt;

import java.util.List;
import nativemem.profile.Warning;

/**
 * The snapshots of some inputs, in order, and what the reader must know about them.
 *
 * @param whyNone for a text with no snapshot, the cause and what to do
 */
public record Readings(List<Snapshot> snapshots, List<Warning> warnings, String whyNone) {}
