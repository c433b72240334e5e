package com.example.growth;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import java.io.IOException;

/**
 * Leaks zlib's own state, over 256 KiB for each of 100 calls, in a copy of zlib that JNA opens once
 * a line has been read. Arguments: the copy's path. Its output is that of {@link Service}.
 */
public final class ViaJna {
  private static final int STREAM_BYTES = 112;

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Memory stream = new Memory(STREAM_BYTES);
    System.out.println("ready");
    System.in.read();
    Function start = NativeLibrary.getInstance(arguments[0]).getFunction("deflateInit_");
    for (int call = 0; call < 100; call++) {
      startCompressing(start, stream);
      Thread.sleep(25);
    }
    System.out.println("done");
    while (System.in.read() >= 0) {}
  }

  private static void startCompressing(Function start, Memory stream) {
    stream.clear();
    if (start.invokeInt(new Object[] {stream, 6, "1", STREAM_BYTES}) != 0) {
      throw new IllegalStateException("zlib did not start");
    }
  }
}
