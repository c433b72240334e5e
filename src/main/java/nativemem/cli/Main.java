package nativemem.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Picks the command, and turns whatever goes wrong into one line and an exit code. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Each of these stops a library from searching for classes that are never used here.
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("org.freemarker.loggerLibrary", "none");
    Warmup.inBackground(new Warmup());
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
    try {
      CommandLine commandLine =
          commandLine(args.length == 0 ? "" : args[0], console).setOut(out).setErr(console.err());
      ParseResult parsed = commandLine.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return ExitCode.OK;
      }
      List<CommandLine> commands = parsed.asCommandLineList();
      return commands.get(commands.size() - 1).<Job>getCommand().run();
    } catch (ParameterException e) {
      console.say(
          Strings.CS.removeEnd(String.valueOf(e.getMessage()), ".")
              + ". See `"
              + e.getCommandLine().getCommandSpec().qualifiedName()
              + " --help`.");
      return ExitCode.USAGE;
    } catch (IOException e) {
      console.say(Failures.describe(e));
      return ExitCode.UNUSABLE;
    } catch (RuntimeException | VirtualMachineError e) {
      console.say(describeUnexpected(e));
      return ExitCode.UNUSABLE;
    } finally {
      out.flush();
      console.err().flush();
    }
  }

  private static String describeUnexpected(Throwable e) {
    // Collections and other threads wrap it in exceptions of their own.
    if (ExceptionUtils.indexOfType(e, OutOfMemoryError.class) >= 0) {
      return "Out of memory. Give Java more, as in `NATIVEMEM_JAVA_OPTS=-Xmx4g`, or record with a sampling interval such as `nativemem=64k`.";
    }
    return "Internal error ("
        + e
        + " at "
        + ArrayUtils.get(e.getStackTrace(), 0)
        + "). Please report it, with the input if you can share it.";
  }

  /**
   * Describes only the commands that this first argument can reach, as each one slows the start.
   */
  static CommandLine commandLine(String first, Console console) {
    CommandLine root;
    if (first.equals("diff") || first.equals("nmt")) {
      Job job = first.equals("diff") ? new DiffCommand(console) : new NmtCommand(console);
      root = new CommandLine(CommandSpec.create().name("nativemem-report")).addSubcommand(job);
    } else {
      root = new CommandLine(new ReportCommand(console));
      if (first.equals("-h") || first.equals("--help")) {
        root.addSubcommand(new DiffCommand(console)).addSubcommand(new NmtCommand(console));
      }
    }
    return root.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }
}
