package nativemem.app;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.LongConsumer;

/** What a call has of its caller: the input named {@code -}, the default output, and a watcher. */
public interface Streams {
  /** Told of bytes as they are read, from any thread. */
  interface Progress extends LongConsumer, AutoCloseable {
    @Override
    default void close() {}
  }

  InputStream in();

  OutputStream out();

  /** Announces a read of recordings that are this large. */
  default Progress startReading(long bytes) {
    return read -> {};
  }
}
