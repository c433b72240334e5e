package nativemem.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import nativemem.profile.InputException;

/** Finds a session of async-profiler that is already running, whichever copy it belongs to. */
final class OtherProfilers {
  static final Pattern NAME = Pattern.compile("(?i)libasync-?profiler");

  /** Tells a copy that was renamed. */
  private static final String OWN_MESSAGE = "Profiling is running for ";

  /** Several times any build of it, so that large libraries need not be read. */
  private static final long MAX_LIBRARY_BYTES = 16 << 20;

  private OtherProfilers() {}

  static void requireNone(Proc jvm, Exchange exchange) throws IOException {
    for (String library : jvm.libraries()) {
      if (isProfiler(jvm, library) && !new Profiler(jvm, library, exchange).isIdle()) {
        throw refusal(jvm);
      }
    }
  }

  private static boolean isProfiler(Proc jvm, String library) throws IOException {
    Path file = jvm.inRoot(library);
    return NAME.matcher(library).find()
        || (Files.isReadable(file)
            && Files.size(file) < MAX_LIBRARY_BYTES
            && FileSearch.holdsAny(file, List.of(OWN_MESSAGE)));
  }

  static InputException refusal(Proc jvm) {
    return jvm.refusal(
        "async-profiler is already at work in it, and was left alone. Wait for that session, or end it with `asprof stop "
            + jvm.pid
            + "`.");
  }
}
