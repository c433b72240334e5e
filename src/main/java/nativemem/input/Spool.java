package nativemem.input;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;
import nativemem.profile.InputException;
import nativemem.scratch.TemporaryFiles;

/** Temporary copies of streams, since recordings are read twice and out of order. */
final class Spool implements Closeable {
  /** A copy, and whether the stream ended as it should. */
  record Saved(Path path, boolean whole) {}

  private static final long MAX_BYTES = 64L << 30;

  /** Recordings pack about five to one, and NMT logs up to a few hundred to one. */
  private static final long MAX_RATIO = 400;

  private static final long RATIO_FREE_BYTES = 256L << 20;

  private final List<Path> files = new ArrayList<>();
  private long savedBytes;
  private long copiedBytes;
  private long packedBytes;

  /** Copies a stream that is not packed. */
  Path copy(String label, InputStream in) throws IOException {
    long before = savedBytes;
    Path copy = save(label, in, MAX_BYTES).path();
    copiedBytes += savedBytes - before;
    return copy;
  }

  /**
   * Makes room for an archive of this size to unpack. Only sizes on disk count: one that an archive
   * declares, or that an archive within it has, costs its maker nothing.
   */
  void allowFor(long archiveBytes) {
    packedBytes += Math.min(archiveBytes, MAX_BYTES);
  }

  Saved unpack(String label, InputStream in) throws IOException {
    long room = Math.max(RATIO_FREE_BYTES, packedBytes * MAX_RATIO);
    return save(label, in, Math.min(MAX_BYTES, copiedBytes + room));
  }

  private Saved save(String label, InputStream in, long limit) throws IOException {
    byte[] buffer = new byte[1 << 16];
    try (OutputStream out = Files.newOutputStream(newFile(), StandardOpenOption.WRITE)) {
      for (int read; (read = in.read(buffer)) >= 0; out.write(buffer, 0, read)) {
        savedBytes += read;
        if (savedBytes > limit) {
          throw new InputException(
              label,
              "It unpacks to over 64 GiB, or to over "
                  + MAX_RATIO
                  + " times its size. If it is genuine, unpack it yourself.");
        }
      }
      return new Saved(files.get(files.size() - 1), true);
    } catch (EOFException | ZipException e) {
      Path salvaged = files.get(files.size() - 1);
      if (Files.size(salvaged) == 0) {
        throw e;
      }
      return new Saved(salvaged, false);
    } catch (InputException e) {
      throw e;
    } catch (IOException e) {
      throw new InputException(
          label,
          "It could not be copied to the temporary folder (`NATIVEMEM_JAVA_OPTS=-Djava.io.tmpdir=DIR` picks another). "
              + Failures.causeAndRemedy(e));
    }
  }

  private Path newFile() throws IOException {
    Path file = TemporaryFiles.create(() -> Files.createTempFile("nativemem-input", null));
    files.add(file);
    return file;
  }

  @Override
  public void close() throws IOException {
    for (Path file : files) {
      TemporaryFiles.delete(file);
    }
  }
}
