package nativemem.process;

/** Addresses from {@code start} up to {@code end}. */
record AddressRange(long start, long end) {
  static final AddressRange NONE = new AddressRange(0, 0);

  boolean holds(Mapping mapping) {
    return mapping.start() < end && mapping.end() > start;
  }

  long size() {
    return end - start;
  }

  /** The range that covers both. */
  AddressRange with(AddressRange other) {
    return size() == 0
        ? other
        : new AddressRange(Math.min(start, other.start), Math.max(end, other.end));
  }
}
