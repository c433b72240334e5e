package nativemem.app;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import nativemem.input.Evidence;
import nativemem.input.Failures;
import nativemem.input.Kind;
import nativemem.profile.InputException;
import nativemem.scratch.TemporaryFiles;
import org.jspecify.annotations.Nullable;

/** Where a report goes. A file is replaced only once the whole report has been written. */
final class Destination {
  interface Content<T> {
    void writeTo(T out) throws IOException;
  }

  private static final int BUFFER_BYTES = 1 << 16;

  private final @Nullable Path file;
  private final OutputStream standardOutput;

  /** {@code renewsSaved} lets it replace a saved profile, which is otherwise evidence. */
  Destination(
      @Nullable Path file, OutputStream standardOutput, List<Path> inputs, boolean renewsSaved)
      throws IOException {
    this.file = file;
    this.standardOutput = standardOutput;
    if (file != null) {
      check(file, inputs, renewsSaved);
    }
  }

  private static void check(Path file, List<Path> inputs, boolean renewsSaved) throws IOException {
    if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
      throw new InputException(
          file.toString(),
          "This is a folder, or lies in one that does not exist. Give `-o` a file in an existing folder.");
    }
    if (!Files.isRegularFile(file)) {
      return;
    }
    for (Path input : inputs) {
      if (Files.exists(input) && Files.isSameFile(input, file)) {
        throw new InputException(
            file.toString(),
            "This is one of the inputs, so it is not overwritten. Give `-o` another name.");
      }
    }
    // As in "-o *.jfr", where the shell makes the first input the output, or in "- -o a < a".
    String evidence = Evidence.in(file);
    if (evidence != null && !(renewsSaved && Kind.of(file) == Kind.SAVED)) {
      throw new InputException(
          file.toString(),
          "This is " + evidence + ", so it is not overwritten. Give `-o` another name.");
    }
  }

  static Content<OutputStream> text(Content<Writer> content) {
    return out -> {
      Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
      content.writeTo(text);
      text.flush();
    };
  }

  void write(Content<OutputStream> content) throws IOException {
    try {
      if (file == null) {
        writeBuffered(standardOutput, content);
      } else if (Files.exists(file) && !Files.isRegularFile(file)) {
        // A device or a pipe, which a rename would destroy.
        try (OutputStream out = Files.newOutputStream(file)) {
          writeBuffered(out, content);
        }
      } else {
        replace(Files.exists(file) ? file.toRealPath() : file, content);
      }
    } catch (IOException e) {
      // A reader such as head has seen enough. Java tells this only by the message.
      String message = String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT);
      if (!message.contains("broken pipe") && !message.contains("pipe is being closed")) {
        throw new InputException(
            file == null ? "standard output" : file.toString(), Failures.causeAndRemedy(e));
      }
    }
  }

  private static void replace(Path target, Content<OutputStream> content) throws IOException {
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    Path draft =
        target.resolveSibling(".nativemem-" + Long.toHexString(new Random().nextLong()) + ".tmp");
    TemporaryFiles.create(() -> Files.createFile(draft));
    try {
      try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.WRITE)) {
        if (Files.exists(target)
            && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        writeBuffered(out, content);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      TemporaryFiles.delete(draft);
    }
  }

  private static void writeBuffered(OutputStream out, Content<OutputStream> content)
      throws IOException {
    OutputStream buffered = new BufferedOutputStream(out, BUFFER_BYTES);
    content.writeTo(buffered);
    buffered.flush();
  }
}
