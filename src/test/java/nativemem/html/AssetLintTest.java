package nativemem.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.javascript.jscomp.AbstractCommandLineRunner;
import com.google.javascript.jscomp.CheckLevel;
import com.google.javascript.jscomp.Compiler;
import com.google.javascript.jscomp.CompilerOptions;
import com.google.javascript.jscomp.DiagnosticGroups;
import com.google.javascript.jscomp.Result;
import com.google.javascript.jscomp.SortingErrorManager;
import com.google.javascript.jscomp.SourceFile;
import com.google.javascript.jscomp.WarningLevel;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativemem.Cli;
import nativemem.TestData;
import org.htmlunit.cssparser.parser.CSSErrorHandler;
import org.htmlunit.cssparser.parser.CSSOMParser;
import org.htmlunit.cssparser.parser.CSSParseException;
import org.htmlunit.cssparser.parser.InputSource;
import org.junit.jupiter.api.Test;

/** Lints the scripts and styles, with tools that need only a JDK. */
class AssetLintTest {
  @Test
  void scriptsPassClosuresTypeAndLintChecks() throws IOException {
    // They share one scope, so they are checked in the order in which a page has them.
    String page = Cli.run(TestData.recording("odd-names"), "--format", "html").out();
    Map<Integer, SourceFile> scripts = new TreeMap<>();
    for (Path file : files("scripts")) {
      assertThat(page).as("a page inlines " + file).contains(Files.readString(file));
      scripts.put(page.indexOf(Files.readString(file)), SourceFile.fromFile(file.toString()));
    }
    CompilerOptions options = new CompilerOptions();
    options.setChecksOnly(true);
    options.setLanguage(CompilerOptions.LanguageMode.ECMASCRIPT_2021);
    WarningLevel.VERBOSE.setOptionsForWarningLevel(options);
    options.setWarningLevel(DiagnosticGroups.LINT_CHECKS, CheckLevel.WARNING);
    options.setWarningLevel(DiagnosticGroups.UNUSED_LOCAL_VARIABLE, CheckLevel.WARNING);
    options.setWarningLevel(DiagnosticGroups.VISIBILITY, CheckLevel.WARNING);

    Result result =
        new Compiler(new SortingErrorManager(Set.of()))
            .compile(
                AbstractCommandLineRunner.getBuiltinExterns(CompilerOptions.Environment.BROWSER),
                List.copyOf(scripts.values()),
                options);

    assertThat(result.errors).isEmpty();
    assertThat(result.warnings).isEmpty();
  }

  @Test
  void stylesParse() throws IOException {
    List<String> faults = new ArrayList<>();
    CSSOMParser parser = new CSSOMParser();
    parser.setErrorHandler(
        new CSSErrorHandler() {
          @Override
          public void warning(CSSParseException fault) {
            faults.add(fault.getURI() + ":" + fault.getLineNumber() + ": " + fault.getMessage());
          }

          @Override
          public void error(CSSParseException fault) {
            warning(fault);
          }

          @Override
          public void fatalError(CSSParseException fault) {
            warning(fault);
          }
        });
    for (Path file : files("styles")) {
      InputSource source = new InputSource(new StringReader(Files.readString(file)));
      source.setURI(file.toString());
      parser.parseStyleSheet(source, null);
    }

    assertThat(faults).isEmpty();
  }

  @Test
  void stylesUseExactlyTheVariablesThatTheyDefine() throws IOException {
    StringBuilder styles = new StringBuilder();
    for (Path file : files("styles")) {
      styles.append(Files.readString(file));
    }

    assertThat(found("var\\((--[\\w-]+)", styles)).isEqualTo(found("(--[\\w-]+):", styles));
  }

  private static Set<String> found(String regex, CharSequence text) {
    return Pattern.compile(regex)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .collect(Collectors.toSet());
  }

  private static List<Path> files(String folder) throws IOException {
    try (Stream<Path> files = Files.list(Path.of("templates", "html", folder))) {
      return files.toList();
    }
  }
}
