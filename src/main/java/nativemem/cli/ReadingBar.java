package nativemem.cli;

import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import nativemem.app.Streams;

/** A progress bar on standard error. */
final class ReadingBar implements Streams.Progress {
  /** A shorter read is over before a bar could be read. */
  static final long MIN_BYTES = 200L << 20;

  private final ProgressBar bar;

  ReadingBar(long bytes) {
    // Every byte is read twice: once to index it, and once to replay it.
    bar =
        new ProgressBarBuilder()
            .setTaskName("Reading")
            .setInitialMax(2 * bytes)
            .setUnit(" MiB", 2L << 20)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(200)
            .setMaxRenderedLength(79)
            .clearDisplayOnFinish()
            .build();
  }

  @Override
  public void accept(long bytes) {
    bar.stepBy(bytes);
  }

  @Override
  public void close() {
    bar.close();
  }
}
