package nativemem.findings;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.attribution.Clue;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Globs;
import nativemem.attribution.rules.Names;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Cost;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.Profile;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Detects memory that the profiler could not see or name. Finding nothing then proves nothing. */
public final class BlindSpots {
  private static final Globs ALLOCATORS = new Globs("libjemalloc*, libtcmalloc*, libmimalloc*");
  private static final Globs JNA = new Globs("libjnidispatch*, jna*");

  private BlindSpots() {}

  public static List<Warning> of(Analysis analysis) {
    List<Warning> found = new ArrayList<>();
    String allocator = library(analysis, ALLOCATORS);
    if (allocator != null && !holds(analysis, Trait.NEW_CALLS_MALLOC) && hidesNew(analysis)) {
      found.add(
          Warning.blindSpot(
              "allocator-hides-new",
              allocator,
              "This allocator has its own C++ `new`, which the profiler cannot hook, so what C++ libraries such as RocksDB allocate is missing. Put `libstdc++.so.6` before it in `LD_PRELOAD`, and record again."));
    }
    if (library(analysis, JNA) != null
        && !holds(analysis, Trait.LATE_LIBRARIES_HOOKED)
        && missesJnaLibrary(analysis)) {
      found.add(
          Warning.blindSpot(
              "unhooked-library",
              null,
              "JNA is in use, and there is no sign that the profiler hooked the libraries that it opened, so their allocations may be missing. Use `nativemem-report record`, or start the profiler after the library is loaded."));
    }
    String freesUnseen = libraryWithHiddenFrees(analysis);
    if (freesUnseen != null) {
      found.add(
          Warning.blindSpot(
              "hidden-frees",
              freesUnseen,
              "This code frees memory where the profiler cannot see it, as through a pointer to `free`, so its blocks look unfreed whether they are or not. Judge it by the `malloc` part of RSS, which `nativemem-report record` measures."));
    }
    if (analysis.named().has(Clue.OVERFLOW)) {
      found.add(
          Warning.blindSpot(
              "stacks-overflowed",
              null,
              "The profiler ran out of room for stacks, so later ones are all `storage_overflow` and their owner is unknown. Raise its `memlimit`."));
    }
    return found;
  }

  /** Addresses that keep being reused put a bound on a leak, so only a level that rises matters. */
  private static @Nullable String libraryWithHiddenFrees(Analysis analysis) {
    Profile profile = analysis.profile();
    for (int stack : analysis.ownedBy(Owner.APPLICATION).stacks()) {
      if (profile.column(Cost.FREED_UNSEEN).samples(stack) > 0) {
        int[] one = {stack};
        long[] live = profile.live(one);
        if (profile.usage(one).hasHiddenFrees()
            && live[live.length - 1] - live[live.length / 2] >= Findings.MIN_BYTES / 2) {
          return analysis.named().leaf(stack).location;
        }
      }
    }
    return null;
  }

  /** Whether the readings show that the way round a blind spot was taken. */
  private static boolean holds(Analysis analysis, Trait trait) {
    List<ProcessHistory> processes = analysis.profile().processes();
    return !processes.isEmpty() && processes.stream().allMatch(process -> process.has(trait));
  }

  /** A list of libraries that shows the same blind spots, and names none of the application's. */
  public static List<String> telling(List<String> libraries) {
    List<String> telling = new ArrayList<>();
    libraries.stream()
        .filter(name -> ALLOCATORS.matches(name) || JNA.matches(name))
        .forEach(telling::add);
    if (libraries.stream().anyMatch(BlindSpots::isBrought)) {
      telling.add("libapplication.so");
    }
    return telling;
  }

  private static @Nullable String library(Analysis analysis, Globs names) {
    for (String library : analysis.profile().info().libraries()) {
      if (names.matches(library)) {
        return library;
      }
    }
    return null;
  }

  /**
   * Only a library that the application brought can be C++. One hooked `new` shows that all are.
   */
  private static boolean hidesNew(Analysis analysis) {
    return analysis.profile().info().libraries().stream().anyMatch(BlindSpots::isBrought)
        && !analysis.named().has(Clue.HOOKED_NEW);
  }

  private static boolean isBrought(String library) {
    return library.contains(".so")
        && !ALLOCATORS.matches(library)
        && Origin.of(Names.library(library), false) == Origin.OTHER;
  }

  /**
   * The profiler looks for new libraries only when it starts, and when the JVM itself loads one.
   */
  private static boolean missesJnaLibrary(Analysis analysis) {
    Analysis calls =
        analysis.through(
            function -> function.qualifiedName.startsWith("com.sun.jna.Native.invoke"));
    for (int stack : calls.ownedBy(Owner.APPLICATION).stacks()) {
      Function leaf = analysis.named().leaf(stack);
      if (!leaf.isJava() && leaf.origin == Origin.OTHER) {
        return false;
      }
    }
    int opened = lastPoint(analysis, "com.sun.jna.Native.open");
    if (opened < 0) {
      // Sampling misses the few bytes that opening takes, so all that shows is JNA starting up.
      return analysis.profile().info().interval() > 0
          && lastPoint(analysis, "com.sun.jna.Native.<clinit>") >= 0;
    }
    return lastPoint(analysis, "JVM_LoadLibrary") <= opened;
  }

  private static int lastPoint(Analysis analysis, String name) {
    return analysis.lastPointThrough(function -> function.qualifiedName.equals(name));
  }
}
