package nativemem.compare;

/** Whether a change counts and, if not, why. */
public enum Standing {
  REAL("real"),
  BELOW_THRESHOLDS("below the thresholds"),
  SAMPLING("within sampling error"),
  RUN_NOISE("within the spread of the runs"),
  TOO_FEW_RUNS("too few runs to tell"),
  IN_FLIGHT("comes and goes"),
  COLLECTOR("waits for the garbage collector"),
  HIDDEN_FREES("its frees are not recorded"),
  POOL("a bounded pool or cache"),
  MORE_WORK("follows the amount of work"),
  NEW_TEST("only in a new test"),
  AS_UNFREED("judged as unfreed bytes"),
  BY_SITE("judged site by site"),
  NOT_CHOSEN("not chosen to decide");

  public final String label;

  Standing(String label) {
    this.label = label;
  }
}
