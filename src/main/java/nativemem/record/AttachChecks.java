package nativemem.record;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nativemem.profile.InputException;

/** What must be true of a process before it is sent anything: the signal to attach can kill. */
final class AttachChecks {
  static final String LAUNCH = "start it with `nativemem-report record -- COMMAND`.";

  /** Among the JVM's performance counters. The first digit says whether attaching is allowed. */
  private static final Pattern ATTACH_IS_OFF =
      Pattern.compile("sun\\.rt\\.jvmCapabilities\\x00+0[01]{8}");

  /** Where a JVM keeps no counters, its options tell: outside a comment, if they are in a file. */
  private static final Pattern TURNS_OFF =
      Pattern.compile("(?m)(?:^|\\x00)[^#\\n\\x00]*\\+DisableAttachMechanism");

  private static final Pattern OPTIONS_FILE =
      Pattern.compile("(?:[\\x00 =]@|-XX:VMOptionsFile=|-XX:Flags=)([!-~]+)");
  private static final long MAX_OPTIONS_BYTES = 1 << 20;

  private AttachChecks() {}

  /** The process, which is a HotSpot JVM that now listens for commands. */
  static Proc listeningJvm(long pid) throws IOException {
    Proc process = hotSpot(pid);
    if (process.isSuspended()) {
      throw process.refusal("It is suspended. Resume it with `kill -CONT " + pid + "`.");
    }
    AttachSocket socket = new AttachSocket(process);
    if (socket.isListening()) {
      return process;
    }
    if (hasAttachTurnedOff(process)) {
      throw process.refusal(
          "Attaching is turned off. Remove `-XX:+DisableAttachMechanism`, or " + LAUNCH);
    }
    if (!process.status().catchesQuit()) {
      throw process.refusal(
          "It does not handle the signal to attach, which would end it. If it has only just started, try again; or "
              + LAUNCH);
    }
    socket.wake();
    return process;
  }

  private static Proc hotSpot(long pid) throws IOException {
    Proc process;
    Set<String> libraries;
    try {
      process = new Proc(pid);
      libraries = process.libraries();
    } catch (NoSuchFileException e) {
      throw new InputException(
          "Process " + pid, "There is no such process. `jcmd -l` lists the JVMs that are running.");
    } catch (AccessDeniedException e) {
      throw new InputException(
          "Process " + pid,
          "It belongs to another user, or is protected. Run `record` as that user, or with `sudo`.");
    }
    long owner = process.status().number("Tgid");
    if (owner != pid) {
      throw process.refusal("This is the id of a thread. Give that of its process, " + owner + ".");
    }
    if (libraries.stream().anyMatch(path -> path.contains("/libj9vm"))) {
      throw process.refusal("It is an OpenJ9 JVM. Run the program on a HotSpot JVM to record it.");
    }
    if (libraries.stream().noneMatch(path -> path.endsWith("/libjvm.so"))) {
      throw process.refusal(
          "It is not a HotSpot JVM, and was left alone. `jcmd -l` lists the JVMs that are running.");
    }
    return process;
  }

  private static boolean hasAttachTurnedOff(Proc process) throws IOException {
    for (String line : process.read("maps").lines().toList()) {
      if (line.contains("/hsperfdata_")) {
        Path counters = process.inRoot(line.substring(line.indexOf('/')));
        if (Files.isRegularFile(counters)) {
          return ATTACH_IS_OFF
              .matcher(Files.readString(counters, StandardCharsets.ISO_8859_1))
              .find();
        }
      }
    }
    String options = process.read("cmdline") + process.read("environ");
    for (Matcher named = OPTIONS_FILE.matcher(options); named.find(); ) {
      String name = named.group(1);
      Path file = name.startsWith("/") ? process.inRoot(name) : process.path("cwd/" + name);
      if (Files.isRegularFile(file)
          && Files.isReadable(file)
          && Files.size(file) <= MAX_OPTIONS_BYTES
          && TURNS_OFF.matcher(Files.readString(file, StandardCharsets.ISO_8859_1)).find()) {
        return true;
      }
    }
    return TURNS_OFF.matcher(options).find();
  }
}
