package nativemem.cli;

import java.io.File;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands, and which of them some arguments ask for. */
final class Commands {
  static final List<String> NAMES = List.of("record", "diff", "nmt");

  private Commands() {}

  private static ParsedCommand named(String name) {
    return switch (name) {
      case "record" -> new RecordCommand();
      case "diff" -> new DiffCommand();
      case "nmt" -> new NmtCommand();
      default -> new ReportCommand();
    };
  }

  /**
   * Describes only the commands that this first argument can reach, as each one slows the start.
   */
  static CommandLine parser(String first) {
    CommandLine root =
        NAMES.contains(first)
            ? new CommandLine(CommandSpec.create().name("nativemem-report"))
                .addSubcommand(named(first))
            : new CommandLine(named(first));
    if (first.equals("-h") || first.equals("--help")) {
      NAMES.forEach(name -> root.addSubcommand(named(name)));
    }
    return root.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }

  /** Lets options come before a command's name, unless that word is a file or an option's value. */
  static String[] withNameFirst(String[] args) {
    for (int at = 1;
        at < args.length && !NAMES.contains(args[0]) && !args[at - 1].equals("--");
        at++) {
      String word = args[at];
      if (NAMES.contains(word)
          && !new File(word).exists()
          && !takesValue(word, args[at - 1])
          && !takesValue("", args[at - 1])) {
        return ArrayUtils.insert(0, ArrayUtils.remove(args, at), word);
      }
    }
    return args;
  }

  private static boolean takesValue(String command, String argument) {
    OptionSpec option = CommandSpec.forAnnotatedObject(named(command)).optionsMap().get(argument);
    return option != null && option.arity().min() > 0;
  }
}
