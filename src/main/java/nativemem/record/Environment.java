package nativemem.record;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import nativemem.profile.InputException;
import org.apache.commons.lang3.StringUtils;

/** Gives a command the user's own environment, and what makes its JVMs record. */
final class Environment {
  /** Names a file in which our launcher has put the environment that it got, in hexadecimal. */
  private static final String ORIGINAL = "nativemem.environment";

  private static final String OPTIONS = "JAVA_TOOL_OPTIONS";
  private static final String PRELOAD = "LD_PRELOAD";
  private static final Pattern DESCRIPTOR =
      Pattern.compile("(?<=^|[=@])/(?:dev|proc/self)/fd(?=/(?:[3-9]|\\d{2,})$)");
  private static final Path SYSTEM_PRELOAD = Path.of("/etc/ld.so.preload");
  private static final Pattern REPLACES_NEW = Pattern.compile("jemalloc|tcmalloc|mimalloc");

  /**
   * The children of JDK 17 start with this signal blocked. Only GNU's {@code env} can undo that.
   */
  private static final List<String> UNBLOCK_QUIT =
      List.of("/usr/bin/env", "--default-signal=QUIT", "--");

  private Environment() {}

  static ProcessBuilder of(List<String> command, String agent) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command));
    Map<String, String> variables = builder.environment();
    restore(variables);
    for (String name : List.of(OPTIONS, "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      requireNoProfiler(name, variables.getOrDefault(name, ""));
    }
    requireNoProfiler(command.get(0), String.join(" ", command));
    // A JVM that listens from its start need never be sent a signal.
    variables.merge(
        OPTIONS,
        "-agentpath:" + agent + " -XX:+StartAttachListener",
        (theirs, ours) -> theirs + " " + ours);
    String preload = variables.getOrDefault(PRELOAD, "");
    String system = Files.isReadable(SYSTEM_PRELOAD) ? Files.readString(SYSTEM_PRELOAD) : "";
    if (REPLACES_NEW.matcher(preload + system).find()) {
      variables.put(PRELOAD, withStandardNew(preload));
    }
    // As in `env LD_PRELOAD=libjemalloc.so.2 java`.
    builder
        .command()
        .replaceAll(
            word ->
                word.matches(PRELOAD + "=\\S+") && REPLACES_NEW.matcher(word).find()
                    ? PRELOAD + "=" + withStandardNew(StringUtils.substringAfter(word, '='))
                    : word);
    // Java closes the descriptors above 2 in a child, so it is given ours, as for `<(...)`.
    String ours = Proc.self().path("fd").toString();
    builder.command().replaceAll(word -> DESCRIPTOR.matcher(word).replaceAll(ours));
    requireProgram(command.get(0), variables.getOrDefault("PATH", "/bin:/usr/bin"));
    if (canUnblockQuit() && !command.get(0).contains("=")) {
      builder.command().addAll(0, UNBLOCK_QUIT);
    }
    return builder;
  }

  private static void requireProgram(String program, String searchPath) throws InputException {
    for (String folder : program.contains("/") ? new String[] {""} : searchPath.split(":", -1)) {
      Path file = Path.of(folder).resolve(program);
      if (Files.isRegularFile(file) && Files.isExecutable(file)) {
        return;
      }
    }
    throw new InputException(
        program, "The command cannot be run. Check its name, and that it is executable.");
  }

  private static boolean canUnblockQuit() throws IOException {
    return Files.isExecutable(Path.of(UNBLOCK_QUIT.get(0)))
        && new ProcessBuilder(UNBLOCK_QUIT)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .onExit()
                .join()
                .exitValue()
            == 0;
  }

  /** These allocators bring a C++ {@code new} that skips malloc. The standard one calls it. */
  private static String withStandardNew(String preload) {
    return "libstdc++.so.6" + (preload.isEmpty() ? "" : ":" + preload);
  }

  private static void restore(Map<String, String> variables) throws IOException {
    String file = System.getProperty(ORIGINAL);
    if (file == null) {
      return;
    }
    byte[] bytes =
        HexFormat.of().parseHex(StringUtils.deleteWhitespace(Files.readString(Path.of(file))));
    Map<String, String> original = new HashMap<>();
    for (String entry : StringUtils.split(new String(bytes, Charset.defaultCharset()), '\0')) {
      original.put(StringUtils.substringBefore(entry, '='), StringUtils.substringAfter(entry, '='));
    }
    variables.keySet().removeIf(name -> !original.containsKey(name));
    // A value that is left alone keeps its bytes, even if they are not text.
    original.entrySet().removeIf(entry -> entry.getValue().equals(variables.get(entry.getKey())));
    variables.putAll(original);
  }

  private static void requireNoProfiler(String source, String options) throws InputException {
    for (String option : StringUtils.split(options)) {
      if (option.contains("-agentpath:") && OtherProfilers.NAME.matcher(option).find()) {
        throw new InputException(
            source, "It starts async-profiler already. Remove that `-agentpath` option.");
      }
    }
  }
}
