package nativemem.jfr;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.ledger.Run;
import nativemem.ledger.Session;

/** The sessions of one process, in time order. */
record RecordedRun(List<RecordedSession> sessions) {
  /** Sorts chunks, from any files in any order, into sessions and processes. */
  static List<RecordedRun> group(List<Chunk> inFileOrder) {
    List<RecordedRun> runs = new ArrayList<>();
    Map<Object, RecordedRun> byProcess = new HashMap<>();
    for (RecordedSession session : sessions(inFileOrder)) {
      Object process = Objects.requireNonNullElse(session.host.process(), session.opening);
      RecordedRun run = byProcess.get(process);
      // One process has one profiler, so sessions that overlap only look alike.
      if (run == null || session.startEpochNanos() < run.endEpochNanos()) {
        run = new RecordedRun(new ArrayList<>());
        byProcess.put(process, run);
        runs.add(run);
      }
      run.sessions.add(session);
    }
    runs.removeIf(run -> run.sessions.stream().allMatch(session -> session.mallocs() == 0));
    return runs;
  }

  /** A chunk with what precedes it in its file: the last settings and the last process seen. */
  private record Placed(Chunk chunk, ChunkFacts opening, ChunkFacts host) {}

  private static List<RecordedSession> sessions(List<Chunk> inFileOrder) {
    List<RecordedSession> sessions = new ArrayList<>();
    Map<Long, RecordedSession> byEnd = new HashMap<>();
    for (Placed placed : place(inFileOrder)) {
      Chunk chunk = placed.chunk;
      // On rotation a chunk starts at the very nanosecond at which the one before it ends.
      RecordedSession session =
          chunk.facts().startsSession() ? null : byEnd.remove(chunk.startEpochNanos());
      if (session == null) {
        session = new RecordedSession(placed.opening, placed.host);
        sessions.add(session);
      }
      session.chunks.add(chunk);
      byEnd.put(chunk.endEpochNanos(), session);
    }
    sessions.removeIf(
        session -> !session.opening.startsSession() && session.mallocs() + session.frees() == 0);
    return sessions;
  }

  private static List<Placed> place(List<Chunk> inFileOrder) {
    List<Placed> placed = new ArrayList<>();
    Placed previous = null;
    for (Chunk chunk : inFileOrder) {
      ChunkFacts facts = chunk.facts();
      if (previous == null
          || !previous.chunk.span().source().path().equals(chunk.span().source().path())) {
        previous = new Placed(chunk, facts, facts);
      } else if (facts.startsSession()) {
        boolean hostedByJdk = facts.process() == null && !previous.opening.startsSession();
        previous = new Placed(chunk, facts, hostedByJdk ? previous.host : facts);
      } else if (facts.jvm != null) {
        previous = new Placed(chunk, facts, facts);
      } else {
        previous = new Placed(chunk, previous.opening, previous.host);
      }
      placed.add(previous);
    }
    placed.sort(Comparator.comparingLong(each -> each.chunk.startEpochNanos()));
    return placed;
  }

  long startEpochNanos() {
    return sessions.get(0).startEpochNanos();
  }

  long endEpochNanos() {
    return sessions.get(sessions.size() - 1).endEpochNanos();
  }

  long durationNanos() {
    return endEpochNanos() - startEpochNanos();
  }

  /** The {@code nofree} option is not recorded. Its only sign is that there is no free. */
  boolean hasFrees() {
    return sessions.stream().anyMatch(session -> session.frees() > 0);
  }

  Run toLedger(long intervalIfUnstated) {
    List<Session> converted = new ArrayList<>();
    long unmatched = 0;
    for (RecordedSession session : sessions) {
      unmatched += session.mallocs() - session.frees();
      converted.add(session.toLedger(startEpochNanos(), intervalIfUnstated));
    }
    return new Run(durationNanos(), completeEpochNanos() - startEpochNanos(), unmatched, converted);
  }

  boolean endIsLost() {
    return !sessions.get(sessions.size() - 1).last().isIntact();
  }

  /** A kill loses each thread's last events from a different moment, but none of a closed chunk. */
  private long completeEpochNanos() {
    List<Chunk> chunks = sessions.get(sessions.size() - 1).chunks;
    Chunk last = chunks.get(chunks.size() - 1);
    if (last.isIntact()) {
      return endEpochNanos();
    }
    return chunks.size() > 1 || last.events() == 0
        ? last.startEpochNanos()
        : Math.min(endEpochNanos(), last.epochNanosAt(last.facts().lastTick));
  }

  String name() {
    return sessions.get(0).first().span().source().name();
  }
}
