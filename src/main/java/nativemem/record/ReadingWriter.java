package nativemem.record;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import nativemem.profile.ProcessHistory;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Saves readings of one JVM, each as one text. None of its commands collects or trims. */
final class ReadingWriter {
  boolean librariesAreHooked;

  private final Profiler profiler;
  private final Path folder;
  private int count;
  private long skippedAtChunkEnds;

  ReadingWriter(Profiler profiler, Path recording) {
    this.profiler = profiler;
    this.folder = folderOf(recording);
  }

  static Path folderOf(Path recording) {
    return Path.of(FilenameUtils.removeExtension(recording.toString()) + "-readings");
  }

  /**
   * Takes one, and returns the nanoseconds for which it kept the process busy.
   *
   * @param askJvm false to read only what the kernel says
   */
  long take(boolean askJvm) throws IOException {
    Proc process = profiler.process();
    StringBuilder text = new StringBuilder().append(Instant.now()).append('\n');
    text.append(Cgroup.limits(process));
    text.append("LD_PRELOAD=").append(process.variable("LD_PRELOAD")).append('\n');
    long start = System.nanoTime();
    if (askJvm) {
      text.append(librariesAreHooked ? ProcessHistory.HOOKED_MARK + "\n" : "").append(metrics());
      text.append(process.pid).append(":\n").append(jvmInfo()).append('\n');
    }
    byte[] map = Files.readAllBytes(process.path("smaps"));
    long cost = System.nanoTime() - start;
    // The map of a process that ended meanwhile stops short, without an error.
    if (process.status().residentBytes() > 0) {
      Files.createDirectories(folder);
      Path file = folder.resolve(String.format(Locale.ROOT, "reading-%04d.txt.gz", ++count));
      try (OutputStream out =
          new GZIPOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW))) {
        out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        out.write(map);
      }
    }
    return cost;
  }

  /** The profiler counts its own calls while it ends a chunk as dropped, so those are set apart. */
  void endChunk() throws IOException {
    long before = skipped(profiler.metrics());
    profiler.endChunk();
    skippedAtChunkEnds += skipped(profiler.metrics()) - before;
  }

  private String metrics() throws IOException {
    String metrics = profiler.metrics();
    long dropped = Math.max(0, skipped(metrics) - skippedAtChunkEnds);
    return metrics + ProcessHistory.DROPPED_MARK + " " + dropped + "\n";
  }

  private static long skipped(String metrics) {
    return NumberUtils.toLong(
        StringUtils.substringBetween(metrics, "samples_skipped_total ", "\n"));
  }

  /** {@code VM.info} includes NMT, if that is on. JDK 8 has only the parts. */
  private String jvmInfo() throws IOException {
    AttachSocket socket = profiler.socket();
    String info = socket.jcmd("VM.info");
    return info.isEmpty()
        ? socket.jcmd("GC.heap_info") + socket.jcmd("VM.native_memory summary")
        : info;
  }
}
