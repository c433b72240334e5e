package nativemem;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A random series of mallocs and frees, with few addresses so that they are reused, and stacks that
 * recurse and have different owners.
 */
public record RandomProgram(List<Event> events) {
  /** A malloc, or a free if the size is zero. No two events share a time. */
  public record Event(long millis, String thread, long address, long size, String stack) {}

  private static final List<String> FRAMES =
      List.of(
          "app!a",
          "app!b",
          "app!c",
          "libz.so!d",
          "libjvm.so!CompileBroker::e",
          "com.acme.F#f:1",
          "com.acme.F#f:2",
          "com.acme.G#g:3");

  public static RandomProgram of(long seed, int length) {
    Random random = new Random(seed);
    Set<Long> live = new HashSet<>();
    List<Event> events = new ArrayList<>();
    for (int millis = 1; millis <= length; millis++) {
      long address = 16L * (1 + random.nextInt(1 + length / 8));
      // The first turn is always a malloc; some later frees are of blocks from before the start.
      boolean frees = live.remove(address) || (millis > 1 && random.nextInt(10) == 0);
      if (!frees) {
        live.add(address);
      }
      String stack =
          random
              .ints(1 + random.nextInt(4), 0, FRAMES.size())
              .mapToObj(FRAMES::get)
              .collect(Collectors.joining(" < "));
      long size = frees ? 0 : 1 + random.nextInt(1 << random.nextInt(24));
      events.add(
          new Event(millis, "worker" + "ABC".charAt(random.nextInt(3)), address, size, stack));
    }
    return new RandomProgram(events);
  }

  public RandomProgram shuffled(long seed) {
    List<Event> shuffled = new ArrayList<>(events);
    Collections.shuffle(shuffled, new Random(seed));
    return new RandomProgram(shuffled);
  }

  /** Runs the command line on a recording of the events, in the order of the list. */
  public Cli run(Object... options) {
    Synthetic recording = new Synthetic(events.size());
    for (Event event : events) {
      recording.on(event.thread);
      if (event.size == 0) {
        recording.free(event.millis, event.address);
      } else {
        recording.malloc(event.millis, event.address, event.size, event.stack);
      }
    }
    Cli run = Cli.runWithInput(recording.bytes(), ArrayUtils.addAll(options, "-"));
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run;
  }
}
