package nativemem.record;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import nativemem.profile.InputException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** A Linux process, as {@code /proc} shows it. */
final class Proc {
  // Fields of /proc/PID/stat, counted from the one after the command's name.
  private static final int STATE = 0;
  private static final int GROUP = 2;
  private static final int FOREGROUND_GROUP = 5;
  private static final int START_TIME = 19;

  final long pid;
  private final String startTime;

  Proc(long pid) throws IOException {
    this.pid = pid;
    this.startTime = stat()[START_TIME];
  }

  static Proc self() throws IOException {
    return new Proc(ProcessHandle.current().pid());
  }

  Path path(String name) {
    return Path.of("/proc", Long.toString(pid), name);
  }

  /** Where we find a file that the process knows by this absolute path. */
  Path inRoot(String path) {
    return path("root" + path);
  }

  String read(String name) throws IOException {
    return new String(Files.readAllBytes(path(name)), StandardCharsets.UTF_8);
  }

  private String[] stat() throws IOException {
    return StringUtils.split(StringUtils.substringAfterLast(read("stat"), ")"));
  }

  /** False also when its id has passed to another process. */
  boolean isAlive() {
    try {
      String[] stat = stat();
      return stat[START_TIME].equals(startTime) && !"ZX".contains(stat[STATE]);
    } catch (IOException e) {
      return false;
    }
  }

  /** A JVM stops answering a moment before it is gone. */
  boolean endsSoon() {
    for (int tries = 0; tries < 100 && isAlive(); tries++) {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
    return !isAlive();
  }

  boolean isSuspended() {
    try {
      return stat()[STATE].equalsIgnoreCase("T");
    } catch (IOException e) {
      return false; // It has ended.
    }
  }

  /** Whether the keys of a terminal signal this process. */
  boolean isInForeground() throws IOException {
    String[] stat = stat();
    return stat[GROUP].equals(stat[FOREGROUND_GROUP]);
  }

  Status status() throws IOException {
    return new Status(read("status"));
  }

  /** The file {@code status} at one moment. */
  record Status(String text) {
    private String[] words(String name) {
      return StringUtils.split(
          StringUtils.defaultString(StringUtils.substringBetween(text, "\n" + name + ":", "\n")));
    }

    /** Zero where the kernel does not give it, as for a process that is ending. */
    long number(String name) {
      String[] words = words(name);
      return words.length == 0 ? 0 : NumberUtils.toLong(words[0]);
    }

    long residentBytes() {
      return number("VmRSS") * 1024;
    }

    int effectiveUser() {
      return Integer.parseUnsignedInt(words("Uid")[1]);
    }

    /** The id that the process has for itself, in its own namespace. */
    long ownPid() {
      String[] ids = words("NSpid");
      return ids.length == 0 ? number("Pid") : Long.parseLong(ids[ids.length - 1]);
    }

    boolean catchesQuit() {
      String[] mask = words("SigCgt");
      return mask.length > 0 && (Long.parseUnsignedLong(mask[0], 16) & 0b100) != 0;
    }
  }

  /** The value at the start of the process; empty if it was not set. */
  String variable(String name) throws IOException {
    for (String entry : StringUtils.split(read("environ"), '\0')) {
      if (entry.startsWith(name + "=")) {
        return entry.substring(name.length() + 1);
      }
    }
    return "";
  }

  /** The paths of the program and its libraries, also of those deleted since they were loaded. */
  Set<String> libraries() throws IOException {
    Set<String> paths = new LinkedHashSet<>();
    for (String line : StringUtils.split(read("maps"), '\n')) {
      if (line.contains(" r-xp ") && line.contains("/")) {
        paths.add(line.substring(line.indexOf('/')).replace(" (deleted)", ""));
      }
    }
    return paths;
  }

  boolean hasOpen(Path file) throws IOException {
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(path("fd"))) {
      for (Path descriptor : descriptors) {
        if (isSameFile(descriptor, file)) {
          return true;
        }
      }
    }
    return false;
  }

  /** False if either is missing. */
  static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException e) {
      return false;
    }
  }

  /** Java itself can send only TERM and KILL. */
  void signal(String name) throws IOException {
    if (isAlive()) {
      new ProcessBuilder(List.of("/bin/sh", "-c", "kill -s " + name + " " + pid))
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start()
          .onExit()
          .join();
    }
  }

  InputException refusal(String causeAndRemedy) {
    return new InputException("Process " + pid, causeAndRemedy);
  }
}
