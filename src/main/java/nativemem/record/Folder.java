package nativemem.record;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import nativemem.profile.InputException;
import org.jspecify.annotations.Nullable;

/** The output folder. It holds secrets, so it is its owner's alone, and it starts empty. */
final class Folder {
  static final FileAttribute<Set<PosixFilePermission>> OWNER_ONLY =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

  /** Left free on a disk: several seconds of the fastest recording, or a tenth of a small disk. */
  private static final long RESERVE_BYTES = 512L << 20;

  private Folder() {}

  /** Refuses a folder that holds anything, before the target is touched. */
  static void requireUnused(@Nullable Path wanted) throws IOException {
    if (wanted != null
        && Files.exists(wanted)
        && !(Files.isDirectory(wanted) && list(wanted, "*").isEmpty())) {
      throw new InputException(
          wanted.toString(), "It exists, and nothing is overwritten. Give `-o` a new folder.");
    }
  }

  static Path create(@Nullable Path wanted) throws IOException {
    Path folder = wanted == null ? createNamedByTime() : wanted;
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Files.setPosixFilePermissions(folder, OWNER_ONLY.value());
    return folder;
  }

  static void requireRoom(Path folder) throws InputException {
    if (isNearlyFull(folder, 0)) {
      throw new InputException(
          folder.toString(), "Its disk is nearly full. Give `-o` a folder on another one.");
    }
  }

  private static Path createNamedByTime() throws IOException {
    String name =
        "nativemem-"
            + LocalDateTime.now(ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
    for (int attempt = 1; ; attempt++) {
      try {
        return Files.createDirectory(
            Path.of(name + (attempt == 1 ? "" : "-" + attempt)), OWNER_ONLY);
      } catch (FileAlreadyExistsException e) {
        // Another recording began in the same second.
      }
    }
  }

  /** False for a folder that has gone. */
  static boolean isNearlyFull(Path folder, long bytesToCome) {
    // A FileStore cannot be had for a folder in another mount namespace.
    File disk = folder.toFile();
    long free = disk.getUsableSpace();
    long total = disk.getTotalSpace();
    return total > 0 && free - bytesToCome < Math.min(RESERVE_BYTES, total / 10);
  }

  /** So that the files stay private if they are copied out of it. */
  static void restrictFiles(Path folder) throws IOException {
    for (Path entry : list(folder, "*")) {
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        restrictFiles(entry);
      } else if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
        Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rw-------"));
      }
    }
  }

  static List<Path> recordings(Path folder) throws IOException {
    return list(folder, "*.jfr");
  }

  static List<Path> list(Path folder, String glob) throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
      entries.forEach(files::add);
    }
    files.sort(null);
    return files;
  }
}
