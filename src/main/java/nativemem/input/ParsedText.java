package nativemem.input;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import nativemem.nmt.Readings;
import nativemem.nmt.TextParser;
import nativemem.process.ProcessTexts;

/** A text, read once for NMT reports and for readings of the whole process. */
record ParsedText(
    InputFile file, Readings readings, ProcessTexts.Text ofProcess, boolean describesProcess) {
  static ParsedText of(InputFile file, ProcessTexts process) throws IOException {
    ProcessTexts.Text ofProcess = process.open(file.source().name());
    try (BufferedReader reader = TextFiles.open(file.source().path())) {
      Readings readings = TextParser.parse(file.source().name(), reader, ofProcess);
      return new ParsedText(file, readings, ofProcess, ofProcess.finish());
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  boolean hasReports() {
    return !readings.snapshots().isEmpty();
  }

  boolean isOfUse() {
    return hasReports() || describesProcess;
  }

  String whyUseless() {
    return Objects.requireNonNullElse(ofProcess.whyUseless(), readings.whyNone());
  }
}
