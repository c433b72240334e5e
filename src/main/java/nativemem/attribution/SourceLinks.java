package nativemem.attribution;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Finds the source files of the reader's classes in a checkout, and their addresses on the web. */
public final class SourceLinks {
  private static final Set<String> EXTENSIONS = Set.of("java", "kt", "scala", "groovy");

  /** Copies and generated code, which the repository does not hold. Under src they are packages. */
  private static final Set<String> BUILD_FOLDERS = Set.of("target", "build", "out", "node_modules");

  private final String base;

  /** By file name without its extension: paths from the checkout's root. */
  private final Map<String, List<String>> files = new HashMap<>();

  public SourceLinks(URI base, Path checkout) throws IOException {
    this.base =
        Strings.CS.removeEnd(base.toASCIIString(), "/").replace("(", "%28").replace(")", "%29");
    Files.walkFileTree(
        checkout,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = String.valueOf(folder.getFileName());
            boolean skipped =
                name.startsWith(".")
                    || (BUILD_FOLDERS.contains(name)
                        && !("/" + checkout.relativize(folder)).contains("/src/"));
            return skipped && !folder.equals(checkout)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String path = FilenameUtils.separatorsToUnix(checkout.relativize(file).toString());
            if (EXTENSIONS.contains(StringUtils.substringAfterLast(path, "."))) {
              files
                  .computeIfAbsent(FilenameUtils.getBaseName(path), name -> new ArrayList<>())
                  .add(path);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /** Null unless exactly one file is named for the class, in the folders of its package. */
  @Nullable String fileOf(String className) {
    String outer = "/" + StringUtils.substringBefore(className, "$").replace('.', '/');
    // Kotlin puts the functions of Codec.kt in the class CodecKt.
    for (String name : List.of(outer, Strings.CS.removeEnd(outer, "Kt"))) {
      List<String> found =
          files.getOrDefault(StringUtils.substringAfterLast(name, "/"), List.of()).stream()
              .filter(path -> ("/" + FilenameUtils.removeExtension(path)).endsWith(name))
              .toList();
      if (found.size() == 1) {
        return found.get(0);
      }
    }
    return null;
  }

  /** Holds no character that would end a Markdown link or a table cell. */
  String urlOf(String file) {
    return base
        + "/"
        + URLEncoder.encode(file, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
