package nativemem.record;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.UUID;

/**
 * Where the profiler writes, which it does as the JVM's user and in the JVM's file system.
 *
 * <p>This is a link to the output folder if the JVM can write there, and otherwise a folder of the
 * JVM's own. Once it is removed, a JVM that inherits a launched command's options records nothing.
 *
 * @param path the JVM's name for it, which needs no quoting
 * @param fromHere our name for it
 */
record Exchange(String path, Path fromHere) {
  private static final int MAX_REPLY_BYTES = 1 << 16;

  static Exchange create(Proc jvm, ProfilerLibrary library, Path folder) throws IOException {
    String name = UUID.randomUUID().toString();
    Path fromHere = library.homeFromHere().resolve(name);
    int user = jvm.status().effectiveUser();
    if (Files.getAttribute(folder, "unix:uid").equals(user)
        && Proc.isSameFile(jvm.inRoot(folder.toString()), folder)
        && Files.isWritable(jvm.inRoot(folder.toString()))) {
      Files.createSymbolicLink(fromHere, folder);
    } else {
      Files.createDirectory(fromHere, Folder.OWNER_ONLY);
      Files.setAttribute(fromHere, "unix:uid", user, LinkOption.NOFOLLOW_LINKS);
    }
    return new Exchange(library.home() + "/" + name, fromHere);
  }

  boolean leadsToFolder() {
    return Files.isSymbolicLink(fromHere);
  }

  /** Reads and removes what the profiler wrote under this name; empty if it wrote nothing. */
  String take(String name) throws IOException {
    Path file = fromHere.resolve(name);
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      return new String(in.readNBytes(MAX_REPLY_BYTES), StandardCharsets.UTF_8);
    } finally {
      Files.delete(file);
    }
  }

  void remove() throws IOException {
    if (Files.isDirectory(fromHere, LinkOption.NOFOLLOW_LINKS)) {
      for (Path file : Folder.list(fromHere, "*")) {
        Files.delete(file);
      }
    }
    Files.deleteIfExists(fromHere);
  }
}
