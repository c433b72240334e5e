package nativemem.input;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/**
 * Orders the files of a series. Shells and folders put report_10 before report_2, and after before
 * before.
 */
final class NmtOrder {
  /** Longer than any number that a file name holds, so that padded numbers sort as text. */
  private static final int NUMBER_WIDTH = 32;

  private NmtOrder() {}

  /** Names that differ only in their numbers are sorted by them. Any others stay as given. */
  static List<InputFile> of(List<InputFile> texts) {
    Map<String, List<Integer>> placesByShape = new HashMap<>();
    List<String> keys = new ArrayList<>();
    for (InputFile text : texts) {
      StringBuilder key = new StringBuilder();
      StringBuilder shape = new StringBuilder();
      for (String part :
          StringUtils.splitByCharacterType(
              text.label().replace("before", "_0_").replace("after", "_1_"))) {
        boolean number = StringUtils.isNumeric(part);
        key.append(number ? StringUtils.leftPad(part, NUMBER_WIDTH, '0') : part);
        shape.append(number ? "0" : part);
      }
      placesByShape.putIfAbsent(shape.toString(), new ArrayList<>());
      Objects.requireNonNull(placesByShape.get(shape.toString())).add(keys.size());
      keys.add(key.toString());
    }
    List<InputFile> ordered = new ArrayList<>(texts);
    for (List<Integer> places : placesByShape.values()) {
      List<Integer> sorted = new ArrayList<>(places);
      sorted.sort((a, b) -> keys.get(a).compareTo(keys.get(b)));
      for (int at = 0; at < places.size(); at++) {
        ordered.set(places.get(at), texts.get(sorted.get(at)));
      }
    }
    return ordered;
  }
}
