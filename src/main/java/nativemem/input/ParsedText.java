package nativemem.input;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Objects;
import nativemem.nmt.FoundReports;
import nativemem.nmt.TextParser;
import nativemem.process.ProcessText;
import nativemem.process.ProcessTexts;

/** A text, read once for NMT reports and for readings of the whole process. */
record ParsedText(
    InputFile file, FoundReports nmt, ProcessText ofProcess, boolean describesProcess) {
  static ParsedText of(InputFile file, ProcessTexts process) throws IOException {
    ProcessText ofProcess = process.open(file.source().name());
    try (BufferedReader reader = TextFiles.open(file.source().path())) {
      FoundReports nmt = TextParser.parse(file.source().name(), reader, ofProcess::accept);
      return new ParsedText(file, nmt, ofProcess, process.finish(ofProcess));
    }
  }

  String label() {
    return file.label();
  }

  boolean hasReports() {
    return !nmt.snapshots().isEmpty();
  }

  boolean isOfUse() {
    return hasReports() || describesProcess;
  }

  String whyUseless() {
    return Objects.requireNonNullElse(ofProcess.whyUseless(), nmt.whyNone());
  }
}
