package nativemem.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One recording, from the start of the profiler to a folder that is ready to be reported on. */
public final class Recorder implements AutoCloseable {
  /** Also the longest that a library opened by native code goes unrecorded. */
  private static final Duration TICK = Duration.ofMillis(25);

  private static final int INTERRUPTED = 130;

  private interface Starter {
    Target start(String library, Exchange exchange, Path folder) throws IOException;
  }

  private final Request request;
  private final Observer observer;
  private final Path folder;
  private final boolean folderIsOurs;
  private final Watchdog watchdog;
  private final Target target;
  private final Signals signals;
  private volatile boolean signalled;
  private volatile boolean stopped;

  public static Recorder attach(long pid, Request request, Observer observer) throws IOException {
    ProfilerLibrary.requireSupportedPlatform();
    Folder.requireUnused(request.folder());
    Proc jvm = AttachChecks.listeningJvm(pid);
    return new Recorder(
        jvm,
        request,
        observer,
        (library, exchange, folder) ->
            new Attached(new Profiler(jvm, library, exchange), request, folder, observer));
  }

  public static Recorder launch(List<String> command, Request request, Observer observer)
      throws IOException {
    ProfilerLibrary.requireSupportedPlatform();
    Folder.requireUnused(request.folder());
    return new Recorder(
        null,
        request,
        observer,
        (library, exchange, folder) ->
            new Launched(command, request, library, exchange, folder, observer));
  }

  private Recorder(@Nullable Proc running, Request request, Observer observer, Starter starter)
      throws IOException {
    this.request = request;
    this.observer = observer;
    // A command that we launch starts as our user, in our file system.
    Proc jvm = running == null ? Proc.self() : running;
    ProfilerLibrary library = ProfilerLibrary.unpackFor(jvm);
    folderIsOurs = request.folder() == null || !Files.exists(request.folder());
    folder = Folder.create(request.folder());
    Path real = folder.toRealPath();
    Exchange exchange = Exchange.create(jvm, library, real);
    watchdog = new Watchdog(running == null ? 0 : running.pid, library.path(), exchange, real);
    try {
      Folder.requireRoom(folder);
      target = starter.start(library.path(), exchange, real);
    } catch (IOException e) {
      // Without it, a JVM that was only slow to answer cannot start the profiler later.
      exchange.remove();
      watchdog.dismiss();
      removeIfEmpty();
      throw e;
    }
    signals = new Signals(this::onSignal);
    volunteerForOomKiller();
  }

  /** If memory runs out in a container that we share with the target, we are to go, not it. */
  private static void volunteerForOomKiller() {
    try {
      Files.writeString(Proc.self().path("oom_score_adj"), "1000");
    } catch (IOException e) {
      // Some sandboxes have no such setting.
    }
  }

  private void onSignal(String name) {
    try {
      target.passOn(name);
    } catch (IOException e) {
      // The command has just ended.
    }
    if (name.equals(Signals.FOR_THE_COMMAND)) {
      return;
    }
    // A second signal gives up on the report.
    if (stopped && signalled && !isCommandRunning()) {
      System.exit(INTERRUPTED);
    }
    signalled = true;
  }

  public Path folder() {
    return folder;
  }

  /** Records until there is a reason to stop. The profilers are stopped whatever happens. */
  public Ending record() throws IOException {
    Ending ending;
    try (target) {
      ending = watch();
    } finally {
      stopped = true;
    }
    watchdog.dismiss();
    Folder.restrictFiles(folder);
    return ending;
  }

  private Ending watch() throws IOException {
    long start = System.nanoTime();
    while (true) {
      long resident = 0;
      for (RecordedJvm jvm : target.jvms()) {
        resident += jvm.poll();
      }
      Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
      long recorded = target.recordedBytes();
      observer.progress(elapsed, resident, recorded);
      if (signalled) {
        return Ending.SIGNAL;
      } else if (target.hasEnded()) {
        return Ending.TARGET_ENDED;
      } else if (elapsed.compareTo(request.duration()) >= 0) {
        return Ending.DURATION;
      } else if (recorded >= request.maxBytes()) {
        return Ending.SIZE_LIMIT;
      } else if (target.isDiskNearlyFull()) {
        return Ending.DISK_NEARLY_FULL;
      }
      LockSupport.parkNanos(TICK.toNanos());
    }
  }

  public boolean hasRecordings() throws IOException {
    return !Folder.recordings(folder).isEmpty();
  }

  public boolean isCommandRunning() {
    return target instanceof Launched && !target.hasEnded();
  }

  /** Waits for a launched command, which the end of the recording does not end. */
  public OptionalInt awaitExit() {
    return target.awaitExit();
  }

  private void removeIfEmpty() throws IOException {
    if (folderIsOurs && Files.isDirectory(folder) && Folder.list(folder, "*").isEmpty()) {
      Files.delete(folder);
    }
  }

  @Override
  public void close() throws IOException {
    signals.close();
    removeIfEmpty();
  }
}
