package nativemem.app;

import java.nio.file.Path;
import org.apache.commons.lang3.Strings;

/** The output formats. {@link Publisher} renders each. */
public enum Format {
  MARKDOWN(".md"),
  HTML(".html .htm"),
  JSON(".json"),
  COLLAPSED(".collapsed .folded"),
  PPROF(".pb.gz .pprof"),
  NATIVEMEM(".nativemem"),
  CSV(".csv");

  private final String extensions;

  Format(String extensions) {
    this.extensions = extensions;
  }

  /** The format that a file's name asks for. */
  public static Format forFile(Path file) {
    for (Format format : values()) {
      if (Strings.CI.endsWithAny(file.toString(), format.extensions.split(" "))) {
        return format;
      }
    }
    return MARKDOWN;
  }
}
