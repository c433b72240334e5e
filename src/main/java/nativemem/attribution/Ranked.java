package nativemem.attribution;

/** A function or a trace with its cost. Sorts heaviest first, and by name among equals. */
public record Ranked<T extends Comparable<T>>(T item, Cost cost) implements Comparable<Ranked<T>> {
  @Override
  public int compareTo(Ranked<T> other) {
    int byWeight = Long.compare(other.cost.weight(), cost.weight());
    return byWeight != 0 ? byWeight : item.compareTo(other.item);
  }
}
