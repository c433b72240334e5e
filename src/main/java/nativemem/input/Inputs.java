package nativemem.input;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import nativemem.jfr.Recordings;
import nativemem.jfr.Source;
import nativemem.process.ProcessTexts;
import nativemem.profile.InputException;
import nativemem.profile.ProcessHistory;
import nativemem.profile.Warning;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Turns arguments into plain files: unpacks archives, walks folders and saves standard input. */
public final class Inputs implements Closeable {
  private static final int MAX_NESTING = 3;
  private static final int MAX_FILES = 100_000;

  /** Everything that was named, and what is read of a folder: never to be overwritten. */
  public final List<Path> originals = new ArrayList<>();

  /** What the texts say of whole processes, once {@link NmtInputs} has been through them. */
  final ProcessTexts process = new ProcessTexts();

  private final List<InputFile> files = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final Spool spool = new Spool();
  private @Nullable SavedInput saved;
  private int opened;
  private int argumentIndex;

  private Inputs() {}

  public static Inputs open(List<String> arguments, InputStream standardInput) throws IOException {
    Inputs inputs = new Inputs();
    try {
      for (String argument : arguments) {
        inputs.addArgument(argument, standardInput);
        inputs.argumentIndex++;
      }
      inputs.saved = SavedInput.among(inputs, inputs.warnings);
      return inputs;
    } catch (IOException e) {
      inputs.close();
      throw e;
    }
  }

  /** The files of one kind, in the order given; those of a folder or archive by name. */
  public List<InputFile> files(Kind kind) {
    return files.stream().filter(file -> file.kind() == kind).toList();
  }

  /** The saved profile that stands in for recordings, if there is one. */
  public @Nullable SavedInput saved() {
    return saved;
  }

  List<Source> recordings() {
    return files(Kind.RECORDING).stream().map(InputFile::source).toList();
  }

  public long recordedBytes() throws IOException {
    long bytes = 0;
    for (Source recording : recordings()) {
      bytes += Files.size(recording.path());
    }
    return bytes;
  }

  /** Reads the recordings for the first time, which tells what they hold. */
  public Recordings survey(LongConsumer progress) throws IOException {
    List<ProcessHistory> histories = process.histories();
    warnings.addAll(process.warnings());
    Recordings recordings = new Recordings(recordings(), warnings, progress);
    recordings.addReadings(histories);
    return recordings;
  }

  private void addArgument(String argument, InputStream standardInput) throws IOException {
    if (argument.equals("-")) {
      add("standard input", spool.copy("standard input", standardInput), true, 0, 0);
      return;
    }
    Path path = path(argument);
    originals.add(path);
    int before = files.size();
    if (Files.isDirectory(path)) {
      addFolder(path);
    } else if (Files.isRegularFile(path)) {
      add(argument, path, true, 0, Files.getLastModifiedTime(path).toMillis());
    } else {
      // A pipe, as from <(command), can be read only once.
      try (InputStream in = Files.newInputStream(path)) {
        add(argument, spool.copy(argument, in), true, 0, 0);
      }
    }
    if (files.size() == before) {
      throw new InputException(
          argument, "It holds no files that can be read. Give a JFR recording or an NMT report.");
    }
  }

  private static Path path(String argument) throws InputException {
    try {
      return Path.of(argument);
    } catch (InvalidPathException e) {
      throw new InputException(
          argument,
          "The name cannot be used in this locale. Run with `LC_ALL=C.UTF-8`, or rename the file.");
    }
  }

  private void addFolder(Path folder) throws IOException {
    List<Path> found;
    try (Stream<Path> walk = Files.walk(folder.resolve("."))) {
      found =
          walk.filter(Files::isRegularFile)
              .filter(file -> !isSetAside(folder.resolve(".").relativize(file).toString()))
              .limit(MAX_FILES + 1L)
              .sorted()
              .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    for (Path file : found) {
      int before = files.size();
      add(file.normalize().toString(), file, false, 0, Files.getLastModifiedTime(file).toMillis());
      if (files.subList(before, files.size()).stream()
          .anyMatch(added -> added.kind() == Kind.RECORDING)) {
        originals.add(file);
      }
    }
  }

  /** The files of a build tool's own JVM, which {@code record} keeps out of the verdict. */
  private static boolean isSetAside(String withinFolder) {
    return ("/" + withinFolder).contains("/" + ProcessHistory.SET_ASIDE + "/");
  }

  private void add(String label, Path file, boolean named, int nesting, long modifiedMillis)
      throws IOException {
    if (++opened > MAX_FILES || nesting > MAX_NESTING) {
      throw new InputException(
          label,
          "The inputs are over 100,000 files, or archives nested over "
              + MAX_NESTING
              + " deep. Give the recordings themselves.");
    }
    Source source = new Source(FilenameUtils.getName(label.replace('\0', ' ')), file);
    Kind kind = Kind.of(file);
    if (kind == Kind.GZIP || kind == Kind.ZIP) {
      addArchive(new InputFile(kind, label, source, named, argumentIndex, modifiedMillis), nesting);
    } else if (named || label.endsWith(".jfr") || Files.size(file) > 0) {
      files.add(
          new InputFile(
              kind, label, source, named || label.endsWith(".jfr"), argumentIndex, modifiedMillis));
    }
  }

  private void addArchive(InputFile archive, int nesting) throws IOException {
    if (nesting == 0) {
      spool.allowFor(Files.size(archive.source().path()));
    }
    try {
      if (archive.kind() == Kind.GZIP) {
        addGzip(archive, nesting + 1);
      } else {
        addZip(archive, nesting + 1);
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      if (archive.named()) {
        throw new InputException(
            archive.label(),
            "The archive is cut short, damaged or encrypted. Copy it again, or unpack it yourself.");
      }
      warnOfDamage(archive.source());
    }
  }

  private void addGzip(InputFile archive, int nesting) throws IOException {
    try (InputStream packed = Files.newInputStream(archive.source().path());
        InputStream in = new GZIPInputStream(packed, 1 << 16)) {
      Spool.Saved saved = spool.unpack(archive.source().name(), in);
      if (!saved.whole()) {
        warnOfDamage(archive.source());
      }
      add(archive.label(), saved.path(), archive.named(), nesting, archive.modifiedMillis());
    }
  }

  private void addZip(InputFile archive, int nesting) throws IOException {
    try (ZipFile zip = new ZipFile(archive.source().path().toFile(), StandardCharsets.ISO_8859_1)) {
      List<? extends ZipEntry> entries =
          zip.stream()
              .filter(entry -> !isSetAside(entry.getName()))
              .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
              .sorted(Comparator.comparing(ZipEntry::getName))
              .toList();
      for (ZipEntry entry : entries) {
        // ZipFile does not check the sum, and a recording has none of its own.
        try (CheckedInputStream in =
            new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          Spool.Saved saved = spool.unpack(archive.source().name(), in);
          if (!saved.whole() || in.getChecksum().getValue() != entry.getCrc()) {
            warnOfDamage(archive.source());
          }
          add(
              archive.label() + "/" + entry.getName(),
              saved.path(),
              archive.named() && entries.size() == 1,
              nesting,
              entry.getTime());
        }
      }
    }
  }

  private void warnOfDamage(Source archive) {
    Warning warning =
        Warning.serious(
            "damaged-archive",
            archive.name(),
            "The archive is cut short or damaged, so only what could be unpacked was read. Copy it again.");
    if (!warnings.contains(warning)) {
      warnings.add(warning);
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
