package nativemem.cli;

/** How a run ends. */
final class ExitCode {
  static final int OK = 0;

  /** Also a check that cannot be decided. */
  static final int UNUSABLE = 1;

  static final int USAGE = 2;
  static final int CHECK_FAILED = 3;

  private ExitCode() {}
}
