package nativemem.view;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a longer list.
 *
 * @param omitted how many rows were left out
 * @param rest their sum, where rows do not overlap and so can be added up
 */
public record Ranking<T>(List<T> rows, int omitted, @Nullable T rest) {
  /** The first {@code count} items in this order, without sorting them all. */
  public static <T> List<T> first(List<T> items, int count, Comparator<? super T> order) {
    if (count == 0) {
      return List.of();
    }
    PriorityQueue<T> best = new PriorityQueue<>(Collections.reverseOrder(order));
    for (T item : items) {
      if (best.size() < count) {
        best.add(item);
      } else if (order.compare(item, best.element()) < 0) {
        best.remove();
        best.add(item);
      }
    }
    List<T> sorted = new ArrayList<>(best);
    sorted.sort(order);
    return sorted;
  }
}
