package nativemem.findings.process;

import nativemem.profile.Part;
import org.jspecify.annotations.Nullable;

/**
 * A part of the process that grew by more than warm-up and the recording's live blocks explain.
 *
 * @param bytes resident, from the first reading to the last
 * @param bytesPerSecond since warm-up; null if it has levelled off, or the readings have no times
 * @param continues whether it still grew towards the end
 */
public record Growth(Part part, long bytes, @Nullable Long bytesPerSecond, boolean continues) {}
