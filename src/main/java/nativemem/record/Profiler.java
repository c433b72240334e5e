package nativemem.record;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** The commands of one async-profiler library in one JVM. */
record Profiler(Proc process, AttachSocket socket, String library, Exchange exchange) {
  /** By default the profiler talks on the JVM's own output. */
  private static final String SILENT = ",quiet,log=/dev/null";

  /** The profiler's own timeout comes this much after ours, for when we are no longer there. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  Profiler(Proc process, String library, Exchange exchange) throws IOException {
    this(process, new AttachSocket(process), library, exchange);
  }

  /** The options for a JVM that we launch. The file is named by its process id and the time. */
  static String launchOptions(Request request, Exchange exchange) {
    return startOptions(request, exchange, "%p-%t.jfr") + SILENT;
  }

  private static String startOptions(Request request, Exchange exchange, String file) {
    return "start,nativemem"
        + (request.interval() > 0 ? "=" + request.interval() : "")
        + ",chunksize="
        + Chunks.LARGEST
        + ",chunktime="
        + Chunks.FALLBACK.toSeconds()
        + ",timeout="
        + request.duration().plus(GRACE).toSeconds()
        + ",file="
        + exchange.path()
        + "/"
        + file;
  }

  void start(Request request, String file) throws IOException {
    String log = process.pid + ".log";
    String options = startOptions(request, exchange, file);
    String objection = socket.load(library, options + ",quiet,log=" + exchange.path() + "/" + log);
    String logged = exchange.take(log).lines().reduce("", (earlier, last) -> last);
    if (objection.contains("EnableDynamicAgentLoading")) {
      throw process.refusal(
          "It does not allow agents to be loaded. Remove `-XX:-EnableDynamicAgentLoading`, or "
              + AttachChecks.LAUNCH);
    }
    if (logged.contains("already started")) {
      throw OtherProfilers.refusal(process);
    }
    if (!objection.isEmpty()) {
      throw process.refusal(
          "The profiler did not start ("
              + (logged.isEmpty() ? objection : logged)
              + "). Mend that, or "
              + AttachChecks.LAUNCH);
    }
  }

  boolean isIdle() throws IOException {
    return ask("status").contains("not active");
  }

  /** Among them is the count of events that it had to drop. */
  String metrics() throws IOException {
    return ask("metrics");
  }

  /**
   * Any command does this: the JVM opens the agent's library, and the profiler sees that call.
   *
   * @return false if the JVM does not allow agents to be loaded
   */
  boolean hookNewLibraries() throws IOException {
    return socket.load(library, "status" + SILENT).isEmpty();
  }

  void endChunk() throws IOException {
    socket.load(library, "dump,jfr" + SILENT);
  }

  /**
   * Stops the session that writes this file, and never one that somebody started after it.
   *
   * @return false if it goes on, because the JVM refuses, or is out of reach
   */
  boolean stop(Path recording) {
    try {
      if (process.isAlive() && process.hasOpen(recording)) {
        socket.load(library, "stop" + SILENT);
        return !process.hasOpen(recording) || process.endsSoon();
      }
      return true;
    } catch (IOException e) {
      return process.endsSoon();
    }
  }

  private String ask(String command) throws IOException {
    String reply = process.pid + ".reply";
    socket.load(library, command + ",file=" + exchange.path() + "/" + reply + SILENT);
    return exchange.take(reply);
  }
}
