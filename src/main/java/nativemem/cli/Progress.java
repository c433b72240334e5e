package nativemem.cli;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import nativemem.jfr.Source;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, for terminals and long reads only. */
final class Progress implements LongConsumer, Closeable {
  private static final long LONG_READ_BYTES = 200L << 20;

  private final @Nullable ProgressBar bar;

  Progress(Console console, List<Source> recordings) throws IOException {
    long bytes = 0;
    for (Source recording : recordings) {
      bytes += Files.size(recording.path());
    }
    // Every byte is read twice: once to index it, and once to replay it.
    this.bar = console.interactive() && bytes >= LONG_READ_BYTES ? newBar(2 * bytes) : null;
  }

  private static ProgressBar newBar(long steps) {
    return new ProgressBarBuilder()
        .setTaskName("Reading")
        .setInitialMax(steps)
        .setUnit(" MiB", 2L << 20)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(200)
        .setMaxRenderedLength(79)
        .clearDisplayOnFinish()
        .build();
  }

  @Override
  public void accept(long bytes) {
    if (bar != null) {
      bar.stepBy(bytes);
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
