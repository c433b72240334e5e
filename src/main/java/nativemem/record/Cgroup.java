package nativemem.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Finds the memory limits that apply to a process. */
final class Cgroup {
  private static final String MOUNT = "/sys/fs/cgroup";

  private Cgroup() {}

  /** The limits of its group and of those above it, as {@code grep -H} prints them. */
  static String limits(Proc process) throws IOException {
    StringBuilder lines = new StringBuilder();
    if (!Files.exists(process.path("cgroup"))) {
      return "";
    }
    for (String line : StringUtils.split(process.read("cgroup"), '\n')) {
      String[] fields = line.split(":", 3);
      if (fields[1].isEmpty()) {
        addLimits(process, MOUNT, fields[2], "memory.max", lines);
      } else if (List.of(StringUtils.split(fields[1], ',')).contains("memory")) {
        addLimits(process, MOUNT + "/memory", fields[2], "memory.limit_in_bytes", lines);
      }
    }
    return lines.toString();
  }

  private static void addLimits(
      Proc process, String mount, String group, String name, StringBuilder lines)
      throws IOException {
    Path top = Path.of(mount);
    Path own = Path.of(mount + group).normalize();
    if (!own.startsWith(top) || !Files.isDirectory(own)) {
      // A container has its own group mounted at the top.
      top = process.inRoot(mount);
      own = top;
    }
    for (Path each = own; each != null && each.startsWith(top); each = each.getParent()) {
      if (Files.isReadable(each.resolve(name))) {
        lines.append(name).append(':').append(Files.readString(each.resolve(name)));
      }
    }
  }
}
