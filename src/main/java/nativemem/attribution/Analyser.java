package nativemem.attribution;

/** The way into this package. Profiles that one analyser has read can be compared. */
public final class Analyser {
  private final Settings settings;
  private final Functions functions;
  private final StackFilter filter;

  public Analyser(Settings settings) {
    this.settings = settings;
    this.functions = new Functions(settings);
    this.filter = new StackFilter(settings.filters());
  }

  /** A reader for one more profile. */
  public StackReader newReader() {
    return new StackReader(functions, settings, filter);
  }
}
