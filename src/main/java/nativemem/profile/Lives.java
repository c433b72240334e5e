package nativemem.profile;

/**
 * When blocks were born, by stack and by point of the {@link Timeline}.
 *
 * @param strandedSamples the births of the {@link Cost#STRANDED} blocks; likewise their bytes
 * @param lastBirths each stack's last point with any allocation
 * @param judgedUntil each stack's last point whose blocks are old enough to be called stranded
 * @param firstPoint where the time that counts begins
 * @param lastPoint up to where the events count and none is missing
 */
public record Lives(
    Series strandedSamples,
    Series strandedBytes,
    byte[] lastBirths,
    byte[] judgedUntil,
    int firstPoint,
    int lastPoint) {}
