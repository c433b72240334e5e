package nativemem.process;

/**
 * One line of a memory map.
 *
 * @param access such as {@code rw-}
 * @param name a file's base name, a label such as {@code [heap]}, or empty if it is anonymous
 * @param unreserved whether it was mapped with {@code MAP_NORESERVE}; only {@code smaps} says so
 */
record Mapping(
    long start, long size, String access, String name, long resident, boolean unreserved) {
  static final String HEAP = "[heap]";
  static final String STACK = "[stack]";

  long end() {
    return start + size;
  }

  boolean isFile() {
    return !name.isEmpty() && !name.startsWith("[");
  }

  boolean isAnonymous(String wantedAccess) {
    return name.isEmpty() && access.equals(wantedAccess);
  }

  Mapping asUnreserved() {
    return new Mapping(start, size, access, name, resident, true);
  }
}
