package nativemem.process;

/** Addresses from {@code start} up to {@code end}. */
record Range(long start, long end) {
  static final Range NONE = new Range(0, 0);

  boolean holds(Mapping mapping) {
    return mapping.start() < end && mapping.end() > start;
  }

  long size() {
    return end - start;
  }

  /** The range that covers both. */
  Range with(Range other) {
    return size() == 0 ? other : new Range(Math.min(start, other.start), Math.max(end, other.end));
  }
}
