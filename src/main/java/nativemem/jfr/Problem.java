package nativemem.jfr;

/** What can be wrong with a JFR file: what is lost by it, and what to do. */
enum Problem {
  EMPTY(
      "empty-file",
      "The file is empty, as happens when a process is killed while recording with `jfrsync`.",
      true),
  UNFINISHED(
      "unfinished-recording",
      "The recording is unfinished: the process was killed, or the file was copied while being written. Its last events (up to 1 MB) and the names of its newest stacks were never written.",
      true),
  CUT(
      "cut-recording",
      "The recording is cut short, by a full disk or an incomplete copy. Later events and the names of some stacks are missing. Check the free space, and copy the file again once the profiler has stopped.",
      true),
  STRAY_BYTES(
      "stray-bytes",
      "Some bytes belong to no JFR chunk and were skipped. If they were once events, those are missing. Copy the file again, in binary mode.",
      false),
  UNREADABLE_CHUNK(
      "damaged-chunk",
      "A chunk is damaged and could not be read. Copy the file again in binary mode, or record again.",
      false),
  WRONG_SIZE(
      "damaged-header",
      "A chunk's header gives the wrong size, so more of the file may be damaged. Copy it again in binary mode, or record again.",
      false),
  BAD_EVENTS(
      "damaged-events",
      "Some events are damaged and were skipped, so the figures are incomplete. Copy the file again in binary mode, or record again.",
      false),
  BAD_NAMES(
      "damaged-names",
      "The table of stacks and names is damaged, so some stacks are unknown or may be misnamed. Copy the file again in binary mode, or record again.",
      false);

  final String code;
  final String message;
  final boolean fromSuddenEnd;

  Problem(String code, String message, boolean fromSuddenEnd) {
    this.code = code;
    this.message = message;
    this.fromSuddenEnd = fromSuddenEnd;
  }
}
