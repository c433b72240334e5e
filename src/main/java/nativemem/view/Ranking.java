package nativemem.view;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a longer list.
 *
 * @param omitted how many rows were left out
 * @param rest their sum, where rows do not overlap and so can be added up
 */
public record Ranking<T>(List<T> rows, int omitted, @Nullable T rest) {
  /** Rows for the first items of a sorted list, with no sum of the others. */
  public static <I, T> Ranking<T> first(List<I> items, int count, Function<I, T> row) {
    List<T> rows = items.stream().limit(count).map(row).toList();
    return new Ranking<>(rows, items.size() - rows.size(), null);
  }
}
