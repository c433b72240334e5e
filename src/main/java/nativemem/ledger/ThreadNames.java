package nativemem.ledger;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nativemem.profile.Frame;
import nativemem.profile.Stacks;
import nativemem.profile.ThreadUsage;
import nativemem.profile.Usage;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Makes thread names safe to publish, and groups pools. Threads get named after users, requests and
 * files, so a name is kept only up to its first part that is not on the allowlist: common words for
 * threads, words of the class and library names that a report prints anyway, and a few short
 * numbers.
 */
final class ThreadNames {
  private static final Set<String> WORDS =
      Set.of(
          """
          accept acceptor actor adapter admin agent akka allocator apr async attach attachment background batch bio \
          blocking boss bottom bounded broker cache callback catalina checkpoint cleaner cleanup client cluster common \
          compaction compile compiler compilerthread conc concurrent connection console consumer container control controller \
          coordinator daemon data db deallocator dedup default deflation destroy director dispatcher driver elastic \
          engine epoll event eventloop eventpoll exec executor expiration fetcher finalizer flush fork gc group grpc handl \
          handler heartbeat high hikari hook housekeeper http https idle import io java javalin jetty jfr jmh jna job join \
          kafka kqueue listener load loader log loop low main major manager marker metrics minor monitor multi netty network \
          nio notification ok parallel periodic plane poller pool process processor producer profiler qtp queue reactor \
          reader reaper receiver recorder reference refine replica request rmi rocksdb rpc runner sampler scheduled \
          scheduler scheduling selector sender server service session shutdown signal socket spring stream string surefire sweeper \
          system task tcp test thr thre threa thread timeout timer tomcat unnamed utility vert virtual vm watcher web wheel \
          worker writer xnio zgc"""
              .split(" "));

  private static final int MAX_NUMBERS = 3;

  /** From this many digits, a number that a whole pool shares is its port and is worth keeping. */
  private static final int PORT_DIGITS = 4;

  private static final Pattern PART =
      Pattern.compile("([A-Za-z]++)|(\\d{1,5}+(?!\\d))|[ _#():\\[\\]-]");
  private static final Pattern NUMBER = Pattern.compile("(?<!\\b[CG])\\d+");

  private final Stacks stacks;
  private final Map<String, Boolean> known = new HashMap<>();
  private @Nullable String recordedNames;

  private ThreadNames(Stacks stacks) {
    this.stacks = stacks;
  }

  /** Takes usage by recorded name. */
  static List<ThreadUsage> publishable(Map<String, Usage> threads, Stacks stacks) {
    ThreadNames names = new ThreadNames(stacks);
    Map<String, ThreadUsage> pools = new TreeMap<>();
    for (Map.Entry<String, Usage> thread : threads.entrySet()) {
      String name = names.safeStart(thread.getKey());
      String pattern = NUMBER.matcher(name).replaceAll("*");
      ThreadUsage pool = pools.get(pattern);
      pools.put(
          pattern,
          pool == null
              ? new ThreadUsage(name, 1, thread.getValue())
              : new ThreadUsage(
                  withSharedPorts(name, pool.name()),
                  pool.names() + 1,
                  pool.usage().plus(thread.getValue())));
    }
    return new ArrayList<>(pools.values());
  }

  private static String withSharedPorts(String name, String pool) {
    return NUMBER
        .matcher(name)
        .replaceAll(
            number ->
                number.group().length() >= PORT_DIGITS && pool.contains("-" + number.group() + "-")
                    ? number.group()
                    : "*");
  }

  private String safeStart(String name) {
    if (name.startsWith("[tid=")) {
      return "[tid=*]";
    }
    Matcher part = PART.matcher(name);
    int end = 0;
    for (int numbers = 0; part.region(end, name.length()).lookingAt(); end = part.end()) {
      boolean initial = part.end() == 1;
      if (part.group(1) != null
          ? !initial && !isKnown(part.group())
          : part.group(2) != null && ++numbers > MAX_NUMBERS) {
        break;
      }
    }
    return end == name.length() ? name : name.substring(0, end) + "…";
  }

  private boolean isKnown(String letters) {
    for (String word : StringUtils.splitByCharacterTypeCamelCase(letters)) {
      if (!known.computeIfAbsent(word.toLowerCase(Locale.ROOT), this::isCommonOrRecorded)) {
        return false;
      }
    }
    return true;
  }

  private boolean isCommonOrRecorded(String word) {
    if (WORDS.contains(word) || word.length() <= 2) {
      return WORDS.contains(word);
    }
    // A whole word of a package or library, or one hump of a class.
    for (String form : List.of(word, StringUtils.capitalize(word))) {
      String names = recordedNames();
      for (int at = names.indexOf(form); at >= 0; at = names.indexOf(form, at + 1)) {
        boolean starts =
            Character.isUpperCase(form.charAt(0)) || !Character.isLetter(names.charAt(at - 1));
        if (starts && !Character.isLowerCase(names.charAt(at + form.length()))) {
          return true;
        }
      }
    }
    return false;
  }

  private String recordedNames() {
    if (recordedNames == null) {
      Set<String> names = new HashSet<>();
      for (Frame frame : stacks.frames()) {
        names.add(frame.method().container());
      }
      // The JDK's classes have words for everything, passwords included.
      names.removeIf(name -> Strings.CS.startsWithAny(name, "java", "jdk.", "sun.", "com.sun."));
      recordedNames = " " + String.join(" ", names) + " ";
    }
    return recordedNames;
  }
}
