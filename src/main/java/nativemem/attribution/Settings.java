package nativemem.attribution;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the user wants recordings read.
 *
 * @param app prefixes of the user's own classes and libraries; empty to have them guessed
 * @param renames old text to new, replaced in qualified names and library names
 * @param links null unless frames are to be linked to their source
 */
public record Settings(
    boolean rawFrames,
    List<String> app,
    Map<String, String> renames,
    Filters filters,
    @Nullable SourceLinks links) {
  String renamed(String name) {
    if (renames.isEmpty()) {
      return name;
    }
    String result = name;
    for (Map.Entry<String, String> rename : renames.entrySet()) {
      // The new name may contain the old one, and must then stay as it is.
      if (!rename.getValue().contains(rename.getKey()) || !result.contains(rename.getValue())) {
        result = result.replace(rename.getKey(), rename.getValue());
      }
    }
    return result;
  }
}
