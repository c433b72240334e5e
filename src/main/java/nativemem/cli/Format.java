package nativemem.cli;

import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;

/** The output formats, with the file extensions that choose them. */
enum Format {
  MARKDOWN,
  HTML,
  JSON,
  COLLAPSED,
  CSV;

  static Format forFile(Path file) {
    return switch (FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT)) {
      case "html", "htm" -> HTML;
      case "json" -> JSON;
      case "collapsed", "folded" -> COLLAPSED;
      case "csv" -> CSV;
      default -> MARKDOWN;
    };
  }
}
