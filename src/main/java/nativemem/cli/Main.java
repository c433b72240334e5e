package nativemem.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import nativemem.app.Outcome;
import nativemem.app.TemplatePreload;
import nativemem.app.UsageException;
import nativemem.input.Failures;
import nativemem.profile.RecordingInfo;
import nativemem.scratch.TemporaryFiles;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Picks the command, and turns whatever goes wrong into one line and an exit code. */
public final class Main {
  private static final int OK = 0;
  private static final int UNUSABLE_OR_UNDECIDED = 1;
  private static final int WRONG_USAGE = 2;
  private static final int CHECK_FAILED = 3;

  private Main() {}

  public static void main(String[] args) {
    // Each of these stops a library from searching for classes that are never used here.
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("org.freemarker.loggerLibrary", "none");
    TemplatePreload.startOnCommonOnes();
    PrintWriter err =
        new PrintWriter(new FileOutputStream(FileDescriptor.err), false, StandardCharsets.UTF_8);
    // Java cannot ask whether standard error is a terminal, so the launcher tells it.
    boolean interactive = Boolean.getBoolean("nativemem.terminal");
    System.exit(
        run(
            args,
            new Console(System.in, new FileOutputStream(FileDescriptor.out), err, interactive)));
  }

  /** The whole program, without the process around it. */
  public static int run(String[] args, Console console) {
    PrintWriter out = new PrintWriter(console.out(), false, StandardCharsets.UTF_8);
    String[] ordered = Commands.withNameFirst(args);
    String first = ordered.length == 0 ? "" : ordered[0];
    ParsedCommand command = null;
    try {
      ParseResult parsed =
          Commands.parser(first).setOut(out).setErr(console.err()).parseArgs(ordered);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return OK;
      }
      List<CommandLine> commands = parsed.asCommandLineList();
      command = commands.get(commands.size() - 1).getCommand();
      return command.exitCode(conclude(command.run(console), console));
    } catch (ParameterException | UsageException e) {
      console.say(
          Strings.CS.removeEnd(String.valueOf(e.getMessage()), ".")
              + ". See `nativemem-report "
              + (Commands.NAMES.contains(first) ? first + " " : "")
              + "--help`.");
      return WRONG_USAGE;
    } catch (IOException e) {
      int code = fail(e, Failures.describe(e), console);
      return command == null ? code : command.exitCode(code);
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      return fail(e, describeUnexpected(e), console);
    } finally {
      out.flush();
      console.err().flush();
    }
  }

  private static int conclude(Outcome outcome, Console console) {
    console.warn(outcome.warnings());
    if (outcome.check() == Outcome.Check.PASSED) {
      return OK;
    }
    console.say(outcome.reason());
    return outcome.check() == Outcome.Check.FAILED ? CHECK_FAILED : UNUSABLE_OR_UNDECIDED;
  }

  private static int fail(Throwable cause, String message, Console console) {
    // After an interrupt, the exit code is the signal's and there is nothing to explain.
    if (!TemporaryFiles.areWithdrawn()) {
      List<String> missing = RuntimeModules.missingFor(cause);
      console.say(
          missing.isEmpty()
              ? message
              : "This Java runtime lacks "
                  + String.join(", ", missing)
                  + ". Set `JAVA_HOME` to a full JDK, 17 or later, or use the self-contained archive.");
    }
    return UNUSABLE_OR_UNDECIDED;
  }

  private static String describeUnexpected(Throwable e) {
    // Collections and other threads wrap it in exceptions of their own.
    if (ExceptionUtils.indexOfType(e, OutOfMemoryError.class) >= 0) {
      return "Out of memory. Give Java more, as in `NATIVEMEM_JAVA_OPTS=-Xmx4g`, or record with a sampling interval such as `"
          + RecordingInfo.SAMPLING_OPTION
          + "`.";
    }
    return "Internal error ("
        + e
        + " at "
        + ArrayUtils.get(e.getStackTrace(), 0)
        + "). Please report it, with the input if you can share it.";
  }
}
