package nativemem.compare.nmt;

import java.util.List;
import nativemem.nmt.CallSite;
import org.apache.commons.lang3.StringUtils;

/** Names a call site in a way that holds from one run of a JDK to the next. */
final class SiteKey {
  private static final int PAGE_DIGITS = 3;

  private SiteKey() {}

  static String of(CallSite site) {
    StringBuilder key =
        new StringBuilder(site.isMalloc() ? "malloc " : "mmap ").append(site.category());
    List<String> frames = site.frames();
    for (int at = 0; at < frames.size(); at++) {
      String frame = frames.get(at);
      key.append('\n');
      if (!frame.startsWith("0x")) {
        key.append(frame);
      } else if (at < frames.size() - 1) {
        // Libraries are loaded at whole pages, so an address keeps its last digits. The outermost
        // frame may be generated code, of whose address nothing is kept.
        key.append(StringUtils.right(frame, PAGE_DIGITS));
      }
    }
    // A report whose lines were wrapped may have lost a space.
    return StringUtils.remove(key.toString(), ' ');
  }
}
