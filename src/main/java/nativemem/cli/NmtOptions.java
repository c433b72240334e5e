package nativemem.cli;

import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Which options apply when the inputs are NMT's alone. */
final class NmtOptions {
  private static final Set<String> USABLE =
      Set.of(
          "--output",
          "--format",
          "--top",
          "--max-bytes",
          "--templates",
          "--baseline",
          "--candidate",
          "--check",
          "--min-bytes",
          "--min-percent",
          "--include-jvm");

  private NmtOptions() {}

  /** An option that was silently ignored would make the figures seem to be something else. */
  static void refuseOthers(CommandSpec command) {
    for (CommandLine.Model.OptionSpec option :
        command.commandLine().getParseResult().matchedOptions()) {
      if (!USABLE.contains(option.longestName())) {
        throw new ParameterException(
            command.commandLine(),
            option.longestName() + " needs a malloc profile, and the input holds only NMT figures");
      }
    }
  }

  /**
   * The kind of document that these arguments probably call for, so as to load its template early.
   */
  static String likelyKind(List<String> arguments, String profileKind, String nmtKind) {
    return NmtInputs.isNamedLikeText(arguments.get(0)) ? nmtKind : profileKind;
  }
}
