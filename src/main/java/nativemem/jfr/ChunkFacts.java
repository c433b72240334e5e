package nativemem.jfr;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nativemem.profile.JvmMemorySample;
import nativemem.profile.Method;
import org.jspecify.annotations.Nullable;

/**
 * What a chunk says besides its mallocs and frees.
 *
 * <p>This is the allowlist. Recordings hold arguments, properties and environment variables, and
 * reports get pasted in public, so only what is picked out here can ever be printed.
 */
final class ChunkFacts {
  static final List<String> EVENT_TYPES =
      List.of(
          "jdk.ActiveSetting",
          "jdk.JVMInformation",
          "jdk.OSInformation",
          "jdk.NativeLibrary",
          "jdk.NativeMemoryUsage",
          "jdk.NativeMemoryUsageTotal",
          "jdk.ResidentSetSize");

  private static final Set<String> SETTINGS =
      Set.of(
          "version",
          "nativemem",
          "ratelimit",
          "cstack",
          "clock",
          "jstackdepth",
          "chunksize",
          "chunktime");
  private static final Pattern PLAIN_VALUE = Pattern.compile("[\\w.+-]{1,40}");
  private static final Pattern JVM_VERSION = Pattern.compile("(?:^|\\()(\\d[\\w.+~-]{0,60})");
  private static final Pattern UNAME = Pattern.compile("uname: ?(\\w+) (\\d[\\d.]*).* (\\w+)");
  private static final int LIBRARIES_IN_FINGERPRINT = 3;

  final Map<String, String> settings = new TreeMap<>();
  final List<JvmMemorySample> memorySamples = new ArrayList<>();
  final Gauges gauges = new Gauges();
  @Nullable String jvm;
  @Nullable String os;
  final List<String> libraries = new ArrayList<>();

  /** The ids of the event types that the profiler was told to limit. */
  final Set<Long> limitedTypes = new HashSet<>();

  boolean weighted;
  boolean startedWithLoop;
  long mallocs;
  long frees;
  long firstTick = Long.MAX_VALUE;
  long lastTick = Long.MIN_VALUE;

  private final ChunkHeader header;
  private final List<Long> libraryAddresses = new ArrayList<>();
  private @Nullable String jvmIdentity;

  ChunkFacts(ChunkHeader header) {
    this.header = header;
  }

  void accept(String eventType, Fields event) {
    gauges.accept(eventType, event, header);
    switch (eventType) {
      case "jdk.ActiveSetting" -> {
        if (SETTINGS.contains(event.text("name"))
            && PLAIN_VALUE.matcher(event.text("value")).matches()) {
          settings.put(event.text("name"), event.text("value"));
        }
        if (event.text("name").equals("ratelimit") && setting("ratelimit") > 0) {
          limitedTypes.add(event.number("id"));
        }
      }
      case "jdk.JVMInformation" -> {
        Matcher version = JVM_VERSION.matcher(event.text("jvmVersion"));
        jvm = event.text("jvmName") + (version.find() ? " " + version.group(1) : "");
        jvmIdentity = event.number("pid") + "@" + event.number("jvmStartTime");
        startedWithLoop = event.text("jvmArguments").contains(",loop=");
      }
      case "jdk.OSInformation" -> {
        Matcher uname = UNAME.matcher(event.text("osVersion"));
        os = uname.find() ? uname.group(1) + " " + uname.group(2) + " " + uname.group(3) : null;
      }
      case "jdk.NativeLibrary" -> {
        libraries.add(Method.baseName(event.text("name")));
        if (libraryAddresses.size() < LIBRARIES_IN_FINGERPRINT) {
          libraryAddresses.add(event.number("baseAddress"));
        }
      }
      case "jdk.NativeMemoryUsage" -> sample(JvmMemorySample.Kind.CATEGORY, event, "committed");
      case "jdk.NativeMemoryUsageTotal" -> sample(JvmMemorySample.Kind.TOTAL, event, "committed");
      case "jdk.ResidentSetSize" -> sample(JvmMemorySample.Kind.RESIDENT, event, "size");
      default -> {}
    }
  }

  private void sample(JvmMemorySample.Kind kind, Fields event, String sizeField) {
    long epochNanos = header.startEpochNanos() + header.nanosAt(event.number("startTime"));
    memorySamples.add(
        new JvmMemorySample(
            "",
            kind,
            epochNanos,
            event.text("type"),
            event.number("reserved"),
            event.number(sizeField)));
  }

  /** Only the first chunk after each start of the profiler has settings. */
  boolean startsSession() {
    return settings.containsKey("version");
  }

  /** A numeric setting, or -1 if the chunk does not state it. */
  long setting(String name) {
    try {
      return Long.parseLong(settings.getOrDefault(name, "-1"));
    } catch (NumberFormatException e) {
      return -1;
    }
  }

  /**
   * Tells processes apart: by pid and start time or, with no JVM, by where libraries were loaded.
   */
  @Nullable String process() {
    return jvmIdentity != null || libraryAddresses.isEmpty()
        ? jvmIdentity
        : libraryAddresses.toString();
  }
}
