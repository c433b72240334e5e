package nativemem.jfr;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import nativemem.profile.Warning;

/** Collects what is wrong with the files: each kind once, with the files that have it. */
final class Problems {
  private static final long OFTEN_SECONDS = 60;

  /** The profiler's sixteen buffers, each written out at 60 KiB. */
  private static final long UNWRITTEN_BYTES = 16 * 60 * 1024;

  private final Map<Problem, TreeSet<String>> sources = new EnumMap<>(Problem.class);

  synchronized void report(Source source, Problem problem) {
    sources.computeIfAbsent(problem, unused -> new TreeSet<>()).add(source.name());
  }

  synchronized List<Warning> warnings(String adviceOnKills) {
    List<Warning> warnings = new ArrayList<>();
    sources.forEach(
        (problem, names) -> {
          String others = names.size() == 1 ? "" : " and " + (names.size() - 1) + " more";
          warnings.add(
              Warning.serious(
                  problem.code,
                  names.first() + others,
                  problem.message + (problem.fromSuddenEnd ? adviceOnKills : "")));
        });
    return warnings;
  }

  /** What to do next time, unless the recording shows that it was done already. */
  static String adviceOnKills(List<Chunk> chunks) {
    long bytes = 0;
    boolean closesOften = true;
    long seconds = -1;
    for (Chunk chunk : chunks) {
      seconds = chunk.facts().startsSession() ? chunk.facts().setting("chunktime") : seconds;
      closesOften &= chunk.span().hasEnd() || (seconds > 0 && seconds <= OFTEN_SECONDS);
      bytes += chunk.span().length();
    }
    if (closesOften && !chunks.isEmpty()) {
      return "";
    }
    return (chunks.size() == 1
                && !chunks.get(0).span().header().isFinished()
                && bytes < UNWRITTEN_BYTES
            ? " That is more than the file holds, so most of what happened may be missing."
            : "")
        + " To keep the names when a process may be killed, record with `chunktime=5s` and without `jfrsync`, to a volume that outlives it.";
  }
}
