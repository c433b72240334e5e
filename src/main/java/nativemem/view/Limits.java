package nativemem.view;

import org.jspecify.annotations.Nullable;

/**
 * How long a document may be.
 *
 * @param rows in the rankings that answer the reader's question
 * @param detailRows in the other rankings; with zero, their sections are left out
 * @param minorRows in per-owner tables, and how many functions have callers or callees listed
 * @param frames shown of one stack
 * @param trimmed whether these are tighter than the user asked for, to fit the size budget
 */
public record Limits(int rows, int detailRows, int minorRows, int frames, boolean trimmed) {
  public static Limits top(int rows) {
    return new Limits(rows, rows, rows, Integer.MAX_VALUE, false);
  }

  /** Callers or callees listed for one function. */
  public int edgeRows() {
    return Math.max(Math.min(3, detailRows), detailRows / 4);
  }

  /** The next step down, giving up the least useful part first; null after the shortest. */
  public @Nullable Limits tighter() {
    if (minorRows > detailRows / 2) {
      return new Limits(rows, detailRows, detailRows / 2, Math.min(frames, 32), true);
    }
    if (minorRows > detailRows / 4) {
      return new Limits(rows, detailRows, detailRows / 4, Math.min(frames, 16), true);
    }
    if (detailRows > 0) {
      int fewer = detailRows / 2;
      return new Limits(
          Math.min(rows, Math.max(20, fewer)),
          fewer,
          Math.min(minorRows, fewer / 2),
          Math.min(frames, fewer > 5 ? 16 : 8),
          true);
    }
    return rows > 1 ? new Limits(rows / 2, 0, 0, frames, true) : null;
  }
}
