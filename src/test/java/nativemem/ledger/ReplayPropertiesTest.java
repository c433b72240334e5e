package nativemem.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import nativemem.RandomProgram;
import nativemem.RandomProgram.Event;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** The streaming ledger against the plainest replay there is. */
class ReplayPropertiesTest {
  @Property(seed = "1", tries = 25)
  void everyStackHasWhatANaiveReplayGives(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int length) {
    RandomProgram program = RandomProgram.of(seed, length);
    Map<Long, Event> live = new HashMap<>();
    List<Event> atPeak = List.of();
    long liveBytes = 0;
    long peakBytes = 0;
    for (Event event : program.events()) {
      Event ended =
          event.size() == 0 ? live.remove(event.address()) : live.put(event.address(), event);
      liveBytes += event.size() - (ended == null ? 0 : ended.size());
      if (liveBytes > peakBytes) {
        peakBytes = liveBytes;
        atPeak = List.copyOf(live.values());
      }
    }

    RandomProgram file = program.shuffled(seed);
    assertThat(reported(file, "allocated")).isEqualTo(byStack(program.events()));
    assertThat(reported(file, "unfreed")).isEqualTo(byStack(live.values()));
    assertThat(reported(file, "peak")).isEqualTo(byStack(atPeak));
  }

  @Property(seed = "2", tries = 25)
  void eventOrderInTheFileDoesNotMatter(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 6000) int length) {
    RandomProgram program = RandomProgram.of(seed, length);

    assertThat(program.shuffled(seed).run("--format=json")).isEqualTo(program.run("--format=json"));
  }

  private static Map<String, Long> reported(RandomProgram program, String measure) {
    return program
        .run("--format=collapsed", "--measure", measure)
        .out()
        .lines()
        .collect(
            Collectors.toMap(
                line -> StringUtils.substringBeforeLast(line, " "),
                line -> Long.parseLong(StringUtils.substringAfterLast(line, " "))));
  }

  private static Map<String, Long> byStack(Collection<Event> events) {
    return events.stream()
        .filter(event -> event.size() > 0)
        .collect(Collectors.toMap(event -> collapsed(event.stack()), Event::size, Long::sum));
  }

  private static String collapsed(String stack) {
    String[] frames = stack.replaceAll("[\\w.]+!|:\\d", "").replace('#', '.').split(" < ", -1);
    ArrayUtils.reverse(frames);
    return String.join(";", frames);
  }
}
