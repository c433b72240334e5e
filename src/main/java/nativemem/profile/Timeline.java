package nativemem.profile;

/**
 * Live bytes over the recording, which is cut into {@link #POINTS} equal slices. Separate runs are
 * each cut that way and then added up; the duration is the longest run's.
 *
 * @param live at the end of each slice
 * @param highest the most that was live during each slice
 * @param peakNanos when the peak was reached, from the start of its run
 * @param peakPoint the slice that holds the peak
 */
public record Timeline(
    long durationNanos, long[] live, long[] highest, long peakNanos, int peakPoint) {
  public static final int POINTS = 64;
}
