package nativemem.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Runs every command once, so that the launcher learns which classes to put in its archive. */
public final class ClassListRun {
  private ClassListRun() {}

  /** Takes the folder that holds the sample inputs. */
  public static void main(String[] args) {
    String recording = Path.of(args[0], "recordings", "zip-leak.jfr.gz").toString();
    String other = Path.of(args[0], "recordings", "service-base-1.jfr.gz").toString();
    String nmt = Path.of(args[0], "nmt", "17", "series").toString();
    Console silent =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintWriter(Writer.nullWriter()),
            false);
    for (String format : List.of("markdown", "html", "json", "collapsed")) {
      Main.run(new String[] {recording, recording, "--format", format, "--exclude", "x^"}, silent);
      Main.run(new String[] {nmt, "--format", format}, silent);
      Main.run(new String[] {"diff", other, recording, "--format", format}, silent);
    }
  }
}
