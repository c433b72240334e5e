package nativemem.record;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import nativemem.profile.InputException;
import org.apache.commons.lang3.SystemUtils;

/**
 * The bundled profiler, unpacked where a JVM can load it and no other user can replace it.
 *
 * <p>It stays there, under one name. A JVM takes a copy at another path for another profiler, and
 * one that inherits a launched command's options would not start without the file.
 *
 * @param home our folder, by the JVM's name for it
 * @param homeFromHere the same, by ours
 */
record ProfilerLibrary(String home, Path homeFromHere, String path) {
  private static final Map<String, String> PLATFORMS =
      Map.of("amd64", "linux-x64", "aarch64", "linux-arm64");

  private static final int STICKY = 01000;
  private static final int WRITABLE_BY_OTHERS = 022;

  static void requireSupportedPlatform() throws InputException {
    if (!SystemUtils.IS_OS_LINUX || !PLATFORMS.containsKey(SystemUtils.OS_ARCH)) {
      throw new InputException(
          SystemUtils.OS_NAME + " on " + SystemUtils.OS_ARCH,
          "`record` needs Linux on x64 or arm64. Record with async-profiler itself, as docs/recording.md shows, and give its file to `nativemem-report`.");
    }
  }

  static ProfilerLibrary unpackFor(Proc jvm) throws IOException {
    byte[] library = bundled();
    CRC32 sum = new CRC32();
    sum.update(library);
    String name = "libasyncProfiler-" + Long.toHexString(sum.getValue()) + ".so";
    int user = Proc.self().status().effectiveUser();
    List<Integer> trusted = List.of(0, user, jvm.status().effectiveUser());
    for (String base : bases()) {
      // Our own name for a shared folder still works when the JVM has gone.
      Path found =
          Proc.isSameFile(jvm.inRoot(base), Path.of(base)) ? Path.of(base) : jvm.inRoot(base);
      String folder = "nativemem-report-" + Integer.toUnsignedString(user);
      Path home = found.resolve(folder);
      if (isGuarded(found, trusted) && install(library, home.resolve(name), home, user)) {
        return new ProfilerLibrary(base + "/" + folder, home, base + "/" + folder + "/" + name);
      }
    }
    throw new InputException(
        String.join(", ", bases()),
        "The profiler cannot be unpacked here. Set `TMPDIR` to a folder that the JVM sees, that is not mounted `noexec`, and in which no other user can replace files.");
  }

  /** A recording may be kept there, so those that are usually on disk come first. */
  private static List<String> bases() {
    List<String> bases = new ArrayList<>(List.of("/var/tmp", "/tmp", "/dev/shm"));
    String chosen = System.getenv("TMPDIR");
    // The JVM's and the profiler's options have no quoting in common.
    if (chosen != null && chosen.matches("/[\\w./+-]+")) {
      bases.add(0, Path.of(chosen).normalize().toString());
    }
    return bases;
  }

  private static byte[] bundled() throws IOException {
    String resource = "/" + PLATFORMS.get(SystemUtils.OS_ARCH) + "/libasyncProfiler.so";
    try (InputStream in = ProfilerLibrary.class.getResourceAsStream(resource)) {
      return Objects.requireNonNull(in, resource).readAllBytes();
    }
  }

  /** Whether it is a folder, and only these users can replace what we put in it. */
  private static boolean isGuarded(Path folder, List<Integer> users) throws IOException {
    if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    int mode = (Integer) Files.getAttribute(folder, "unix:mode");
    return users.contains((Integer) Files.getAttribute(folder, "unix:uid"))
        && ((mode & WRITABLE_BY_OTHERS) == 0 || (mode & STICKY) != 0);
  }

  private static boolean install(byte[] library, Path file, Path home, int user)
      throws IOException {
    try {
      Files.createDirectory(home, Folder.OWNER_ONLY);
    } catch (FileAlreadyExistsException e) {
      // From an earlier run, or another user's: the next check tells.
    } catch (IOException e) {
      return false;
    }
    if (!isGuarded(home, List.of(user)) || !Files.isWritable(home)) {
      return false;
    }
    // The JVM may be another user's.
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwx--x--x"));
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        || !Files.getAttribute(file, "unix:uid").equals(user)
        || !Arrays.equals(library, Files.readAllBytes(file))) {
      Path draft = Files.write(Files.createTempFile(home, "draft", ""), library);
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("r-xr-xr-x"));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return Files.isExecutable(file);
  }
}
