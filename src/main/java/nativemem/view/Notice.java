package nativemem.view;

import java.util.ArrayList;
import java.util.List;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/**
 * A warning, as documents show it.
 *
 * @param source the input that it is about, if it is about one
 */
public record Notice(String code, @Nullable String source, String message) {
  public static List<Notice> of(List<Warning> warnings) {
    List<Notice> notices = new ArrayList<>();
    for (Warning warning : warnings) {
      notices.add(new Notice(warning.code(), warning.source(), warning.message()));
    }
    return notices;
  }
}
