package nativemem.input;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import nativemem.jfr.Source;
import nativemem.process.ProcessTexts;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Tells by its content whether a file could be an input, which a user may not get back. */
public final class Evidence {
  private static final int HEAD_CHARACTERS = 1 << 16;

  /** How our pprof export begins: a sample type made of the first two strings. */
  private static final byte[] PPROF_HEAD = {0x0a, 4, 0x08, 1, 0x10, 2};

  private Evidence() {}

  /** What the file is, as in "a recording"; null if it is none of our inputs. */
  public static @Nullable String in(Path file) throws IOException {
    if (Files.size(file) == 0) {
      return null;
    }
    Kind kind = Kind.of(file);
    if (kind == Kind.SAVED) {
      return "a saved profile";
    }
    if (kind != Kind.TEXT) {
      return kind == Kind.GZIP && isOwnPprof(file) ? null : "a recording or an archive";
    }
    if (listsSuppressions(file)) {
      return "a list of suppressions";
    }
    InputFile text =
        new InputFile(kind, file.toString(), new Source(file.toString(), file), true, 0, 0);
    ParsedText parsed = ParsedText.of(text, new ProcessTexts());
    return parsed.hasReports()
        ? "an NMT report"
        : parsed.describesProcess() ? "a reading of a process" : null;
  }

  /** By the first line that is not a comment, so that a report which quotes a rule is no list. */
  private static boolean listsSuppressions(Path file) throws IOException {
    char[] head = new char[HEAD_CHARACTERS];
    try (BufferedReader text = TextFiles.open(file)) {
      return new String(head, 0, IOUtils.read(text, head))
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .limit(1)
          .anyMatch(line -> line.startsWith("leak:"));
    }
  }

  private static boolean isOwnPprof(Path file) throws IOException {
    try (InputStream packed = Files.newInputStream(file);
        InputStream in = new GZIPInputStream(packed)) {
      return Arrays.equals(in.readNBytes(PPROF_HEAD.length), PPROF_HEAD);
    } catch (ZipException | EOFException damaged) {
      return false;
    }
  }
}
