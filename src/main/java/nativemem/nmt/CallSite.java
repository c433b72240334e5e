package nativemem.nmt;

import java.util.List;

/**
 * One entry of a detail report.
 *
 * @param category empty where NMT names none
 * @param frames leaf first: symbols without their offsets, or addresses starting {@code 0x}
 */
public record CallSite(boolean isMalloc, String category, List<String> frames, Figures figures) {
  public CallSite with(Figures other) {
    return new CallSite(isMalloc, category, frames, other);
  }
}
