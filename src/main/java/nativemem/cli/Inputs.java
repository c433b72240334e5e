package nativemem.cli;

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
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import nativemem.jfr.Source;
import nativemem.profile.InputException;
import nativemem.profile.Warning;
import nativemem.render.Units;
import org.apache.commons.io.FilenameUtils;

/** Turns arguments into plain files: unpacks archives, walks folders and saves standard input. */
final class Inputs implements Closeable {
  /**
   * A file that is not a recording, and so may be NMT text.
   *
   * @param label the argument as typed, or the path within a folder or archive; never published
   * @param named whether the user gave this very file, which must then be usable
   */
  record Text(String label, Source source, boolean named) {}

  private static final int MAX_NESTING = 3;
  private static final int MAX_FILES = 100_000;

  final List<Source> recordings = new ArrayList<>();
  final List<Text> texts = new ArrayList<>();
  final List<Warning> warnings = new ArrayList<>();

  /** Everything that was named, and every recording found in a folder: never to be overwritten. */
  final List<Path> originals = new ArrayList<>();

  private final Spool spool = new Spool();
  private int files;

  private Inputs() {}

  static Inputs open(List<String> arguments, InputStream standardInput) throws IOException {
    Inputs inputs = new Inputs();
    try {
      for (String argument : arguments) {
        inputs.addArgument(argument, standardInput);
      }
      return inputs;
    } catch (IOException e) {
      inputs.close();
      throw e;
    }
  }

  private void addArgument(String argument, InputStream standardInput) throws IOException {
    if (argument.equals("-")) {
      add("standard input", spool.copy("standard input", standardInput), true, 0);
      return;
    }
    Path path = path(argument);
    originals.add(path);
    int before = recordings.size() + texts.size();
    if (Files.isDirectory(path)) {
      addFolder(path);
    } else if (Files.isRegularFile(path)) {
      add(argument, path, true, 0);
    } else {
      // A pipe, as from <(command), can be read only once.
      try (InputStream in = Files.newInputStream(path)) {
        add(argument, spool.copy(argument, in), true, 0);
      }
    }
    if (recordings.size() + texts.size() == before) {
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
      found = walk.filter(Files::isRegularFile).limit(MAX_FILES + 1L).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    for (Path file : found) {
      int before = recordings.size();
      add(file.normalize().toString(), file, false, 0);
      if (recordings.size() > before) {
        originals.add(file);
      }
    }
  }

  private void add(String label, Path file, boolean named, int nesting) throws IOException {
    if (++files > MAX_FILES || nesting > MAX_NESTING) {
      throw new InputException(
          label,
          "The inputs are over "
              + Units.count(MAX_FILES)
              + " files, or archives nested over "
              + MAX_NESTING
              + " deep. Give the recordings themselves.");
    }
    Source source = new Source(FilenameUtils.getName(label.replace('\0', ' ')), file);
    Sniffer.Kind kind = Sniffer.of(file);
    switch (kind) {
      case RECORDING -> {
        if (named || Files.size(file) > 0 || label.endsWith(".jfr")) {
          recordings.add(source);
        }
      }
      case OTHER -> texts.add(new Text(label, source, named || label.endsWith(".jfr")));
      case GZIP, ZIP -> {
        if (nesting == 0) {
          spool.allowFor(Files.size(file));
        }
        try {
          if (kind == Sniffer.Kind.GZIP) {
            addGzip(label, source, named, nesting + 1);
          } else {
            addZip(label, source, named, nesting + 1);
          }
        } catch (ZipException | EOFException | IllegalArgumentException e) {
          if (named) {
            throw new InputException(
                label,
                "The archive is cut short, damaged or encrypted. Copy it again, or unpack it yourself.");
          }
          warnOfDamage(source);
        }
      }
    }
  }

  private void addGzip(String label, Source archive, boolean named, int nesting)
      throws IOException {
    try (InputStream packed = Files.newInputStream(archive.path());
        InputStream in = new GZIPInputStream(packed, 1 << 16)) {
      Spool.Saved saved = spool.unpack(archive.name(), in);
      if (!saved.whole()) {
        warnOfDamage(archive);
      }
      add(label, saved.path(), named, nesting);
    }
  }

  private void addZip(String label, Source archive, boolean named, int nesting) throws IOException {
    try (ZipFile zip = new ZipFile(archive.path().toFile(), StandardCharsets.ISO_8859_1)) {
      List<? extends ZipEntry> entries =
          zip.stream()
              .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
              .sorted(Comparator.comparing(ZipEntry::getName))
              .toList();
      for (ZipEntry entry : entries) {
        // ZipFile does not check the sum, and a recording has none of its own.
        try (CheckedInputStream in =
            new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          Spool.Saved saved = spool.unpack(archive.name(), in);
          if (!saved.whole() || in.getChecksum().getValue() != entry.getCrc()) {
            warnOfDamage(archive);
          }
          add(label + "/" + entry.getName(), saved.path(), named && entries.size() == 1, nesting);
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
