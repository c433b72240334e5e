package nativemem.findings;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.JvmObjects;
import nativemem.attribution.Route;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Resource;
import nativemem.profile.Amount;
import nativemem.profile.Cost;
import nativemem.profile.Profile;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Finds the leaks and the pools that are still filling among a profile's sites. */
public final class Findings {
  /** A leak must hold this much: the JDK's own small caches creep up by less. */
  public static final long MIN_BYTES = 256 << 10;

  /** Or this many blocks, which no set-up trickles out, however small they are. */
  public static final long MIN_BLOCKS = 1000;

  /** A pool that fills is normal, so it takes more to be worth a mention. */
  private static final long MIN_POOL_BYTES = 1 << 20;

  /** Libraries leave small things to the collector by design, but not megabytes. */
  private static final long MIN_GUESSED_BYTES = 4 << 20;

  /** Repeats that are no accident: of threads, class loaders, unclosed objects, or samples. */
  public static final int MANY = 20;

  /** A thread's selector and the like are smaller than this. */
  private static final long MAX_BYTES_WITH_THREAD = 64 << 10;

  private static final String[] CLOSABLE_NAMES = {
    "Stream",
    "Encoder",
    "Decoder",
    "Compressor",
    "Statement",
    "Connection",
    "Iterator",
    "Cursor",
    "Session"
  };

  /** One site's claim to be a finding, before those of one fault are joined. */
  private record Claim(Finding.Kind kind, Site site, int[] stacks, Trend trend) {
    @Nullable Resource resource() {
      return site.route().resource();
    }

    Function function() {
      return site.own().get(0);
    }

    /** A key for the same sort of claim in the own function this many calls further out. */
    List<?> at(int caller) {
      return Arrays.asList(
          kind.diagnosis,
          resource() == Resource.THREAD,
          site.route().library(),
          caller < site.own().size() ? site.own().get(caller) : null);
    }
  }

  private final Analysis analysis;
  private final Profile profile;
  private final Trends trends;
  private final Circumstances circumstances;

  private Findings(Analysis analysis, Trends trends, Circumstances circumstances) {
    this.analysis = analysis;
    this.profile = analysis.profile();
    this.trends = trends;
    this.circumstances = circumstances;
  }

  /** Those above the floor, in no particular order. */
  static List<Finding> among(
      List<Site> sites, Analysis analysis, Trends trends, Circumstances circumstances) {
    Findings finder = new Findings(analysis, trends, circumstances);
    List<Claim> claims = new ArrayList<>();
    for (Site site : sites) {
      Claim claim =
          site.route().isApplications() && !site.usage().hasHiddenFrees()
              ? finder.claim(site)
              : null;
      if (claim != null) {
        claims.add(claim);
      }
    }
    claims.sort((a, b) -> Long.compare(finder.weight(b), finder.weight(a)));
    List<Finding> findings = new ArrayList<>();
    for (List<Claim> fault : byFault(claims)) {
      Finding finding = finder.join(fault);
      if (finding != null) {
        findings.add(finding);
      }
    }
    for (Finding leak : List.copyOf(findings)) {
      if (leak.kind() == Finding.Kind.THREAD_LEAK) {
        findings.removeIf(other -> other.kind() != leak.kind() && goesWithThreads(other, leak));
      }
    }
    return findings;
  }

  /**
   * Each leaked thread keeps a buffer of its own, what its library's code makes on it, and whatever
   * else the same call made.
   */
  private static boolean goesWithThreads(Finding other, Finding threads) {
    Route route = Objects.requireNonNull(other.blocks()).site().route();
    Route starter = Objects.requireNonNull(threads.blocks()).site().route();
    boolean isItsOwnFault =
        other.bytes() > MAX_BYTES_WITH_THREAD * Objects.requireNonNull(threads.blocks().objects())
            || (route.resource() != null && route.resource().nature == Resource.Nature.CLOSABLE);
    boolean sameLibrary = route.library() != null && route.library().equals(starter.library());
    return route.resource() == Resource.NIO_BUFFER_CACHE
        || (!isItsOwnFault
            && (route.standsIn()
                ? route.own().get(0).project.equals(starter.library())
                : route.own().get(0).equals(starter.own().get(0))
                    && (route.line() == starter.line() || sameLibrary)));
  }

  private @Nullable Claim claim(Site site) {
    Resource resource = site.route().resource();
    Resource.Nature nature = resource == null ? Resource.Nature.PLAIN : resource.nature;
    Amount collected = site.usage().get(Cost.COLLECTED);
    Trend trend = trends.of(site.stacks());
    if (collected.samples() >= MANY && isClosable(site)) {
      return new Claim(Finding.Kind.NEVER_CLOSED, site, site.stacks(), trend);
    }
    boolean bounded = nature == Resource.Nature.POOL || mayAwaitCollector(site, nature);
    int[] stacks =
        trend.isGrowing()
            ? withoutSetUp(site.stacks(), trend)
            : bounded ? new int[0] : circumstances.strandedByTests(site);
    if (stacks.length == 0) {
      return null;
    }
    return new Claim(bounded ? Finding.Kind.POOL : kind(site, stacks), site, stacks, trend);
  }

  private Finding.Kind kind(Site site, int[] stacks) {
    Route route = site.route();
    if (route.resource() == Resource.THREAD) {
      // Without the reader's code, threads that keep coming are a server's pool under rising load.
      return route.standsIn() ? Finding.Kind.POOL : Finding.Kind.THREAD_LEAK;
    }
    if (route.resource() == Resource.CLASS_LOADER) {
      return circumstances.areKept(site.own().get(0), stacks)
          ? Finding.Kind.CLASS_LOADER_LEAK
          : Finding.Kind.POOL;
    }
    return mayHaveCleaner(site)
            && circumstances.hasCleaner(analysis.heaviest(stacks, Cost.STRANDED))
        ? Finding.Kind.POOL
        : Finding.Kind.LEAK;
  }

  /**
   * Not if the collector frees most of the site's blocks, since the rest have then outlived it; nor
   * if it has run and freed none.
   */
  private boolean mayAwaitCollector(Site site, Resource.Nature nature) {
    long collected = site.usage().get(Cost.COLLECTED).samples();
    if (collected == 0) {
      return nature == Resource.Nature.COLLECTED && !circumstances.collectorRan();
    }
    return nature != Resource.Nature.CLOSABLE
        && collected < site.usage().get(Cost.STRANDED).samples();
  }

  /**
   * Of a library that the table does not know: it has a finalizer, which is nearly always a safety
   * net behind a {@code close()}; or the program closes some; or a class on the way is named like
   * one that must be closed. That is a guess, made only where it matters.
   */
  private boolean isClosable(Site site) {
    Resource resource = site.route().resource();
    if (resource != null) {
      return resource.nature == Resource.Nature.CLOSABLE;
    }
    // What the JDK wants closed is in the table. The rest it leaves to the collector by design.
    if (analysis.named().leaf(analysis.heaviest(site.stacks(), Cost.COLLECTED)).origin
        == Origin.JDK) {
      return false;
    }
    boolean closable = site.usage().get(Cost.FINALIZED).samples() >= MANY;
    for (int stack : site.stacks()) {
      long collected = profile.column(Cost.COLLECTED).samples(stack);
      long freed =
          profile.column(Cost.ALLOCATED).samples(stack)
              - profile.column(Cost.UNFREED).samples(stack);
      closable |= collected > 0 && freed - collected >= MANY;
    }
    for (Function frame : site.route().inner()) {
      closable |= frame.isJava() && Strings.CS.containsAny(frame.location, CLOSABLE_NAMES);
    }
    return closable && mostHeld(site.stacks()) >= MIN_GUESSED_BYTES;
  }

  private long mostHeld(int[] stacks) {
    return Math.max(
        NumberUtils.max(profile.live(stacks)), profile.column(Cost.PEAK).sum(stacks).bytes());
  }

  /** A pool that the same function once set up is no part of its leak. */
  private int[] withoutSetUp(int[] stacks, Trend trend) {
    double late = trend.lateShare() * (double) profile.column(Cost.STRANDED).sum(stacks).bytes();
    IntArrayList kept = new IntArrayList();
    for (int stack : stacks) {
      boolean early = profile.lives().lastBirths()[stack] <= trend.setUpUntil();
      if (!early || (double) profile.column(Cost.STRANDED).bytes(stack) <= late / 2) {
        kept.add(stack);
      }
    }
    return kept.toArray();
  }

  private long weight(Claim claim) {
    return held(claim.kind, claim.stacks).bytes();
  }

  /** What is left to the collector comes and goes, and a buffer that grows is always young. */
  private Amount held(Finding.Kind kind, int[] stacks) {
    Amount stranded = profile.column(Cost.STRANDED).sum(stacks);
    Amount unfreed = profile.column(Cost.UNFREED).sum(stacks);
    if (kind == Finding.Kind.NEVER_CLOSED) {
      return profile.column(Cost.COLLECTED).sum(stacks).plus(unfreed);
    }
    return kind == Finding.Kind.POOL || stranded.samples() == 0 ? unfreed : stranded;
  }

  /**
   * A pool is one thing, whoever fills it. One unclosed object allocates on several lines of the
   * function that uses it, and in that function's helpers: all through one library.
   */
  private static Collection<List<Claim>> byFault(List<Claim> claims) {
    Map<List<?>, Claim> byFunction = new HashMap<>();
    for (Claim claim : claims) {
      if (claim.site.route().library() != null) {
        byFunction.putIfAbsent(claim.at(0), claim);
      }
    }
    Map<List<?>, List<Claim>> faults = new LinkedHashMap<>();
    for (Claim claim : claims) {
      Claim user = byFunction.getOrDefault(claim.at(1), claim);
      List<?> key =
          claim.site.route().isPool()
              ? Arrays.asList(claim.resource())
              : List.of(user.at(0), user.at(1));
      faults.computeIfAbsent(key, unused -> new ArrayList<>()).add(claim);
    }
    return faults.values();
  }

  private @Nullable Finding join(List<Claim> fault) {
    Claim first = fault.get(0);
    IntArrayList all = new IntArrayList();
    Set<Integer> lines = new TreeSet<>();
    double rate = 0;
    double lateShare = 0;
    for (Claim claim : fault) {
      all.add(claim.stacks);
      if (claim.function().equals(first.function()) && claim.site.route().line() > 0) {
        lines.add(claim.site.route().line());
      }
      rate += claim.trend.bytesPerSecond();
      lateShare = Math.max(lateShare, claim.trend.isGrowing() ? lateShare(claim) : 1);
    }
    int[] stacks = all.toArray();
    Resource resource = first.resource();
    Amount held = held(first.kind, stacks);
    Long objects = null;
    if (resource != null && resource.nature == Resource.Nature.JVM_OBJECT) {
      objects = JvmObjects.count(analysis, stacks, Cost.STRANDED);
      if ((double) objects * lateShare < MANY || held.samples() < MANY) {
        return null;
      }
      if (resource == Resource.CLASS_LOADER) {
        stacks = circumstances.classesLoadedUnder(first.function());
        rate = trends.of(stacks).bytesPerSecond();
        held = held(first.kind, stacks);
      }
    } else if (!reachesFloor(first.kind, held, lateShare)) {
      return null;
    }
    boolean unclosed = first.kind == Finding.Kind.NEVER_CLOSED;
    // A trickle beside memory that comes and goes is not that memory's rate.
    boolean hasRate = rate > 0 && (!unclosed || first.trend.isGrowing());
    long bytes = unclosed ? mostHeld(stacks) : held.bytes();
    if (unclosed && bytes < MIN_BYTES && !first.trend.isGrowing()) {
      return null;
    }
    return new Finding(
        first.kind,
        bytes,
        hasRate ? Math.round(rate) : null,
        new Finding.Blocks(
            first.site,
            stacks,
            held,
            objects,
            List.copyOf(lines),
            first.kind == Finding.Kind.LEAK && mayHaveCleaner(first.site)),
        null);
  }

  /** A cleaner shows only once it has freed something. Sampling would hide the collections too. */
  private boolean mayHaveCleaner(Site site) {
    return site.route().resource() == null
        && site.own().get(0).isJava()
        && site.usage().freedBlocks() == 0
        && profile.info().interval() == 0
        && !circumstances.collectorRan();
  }

  /**
   * Scaled so that a steady leak counts in full, and a trickle after a large set-up as a trickle.
   */
  private double lateShare(Claim claim) {
    long[] born = profile.lives().strandedBytes().sum(claim.stacks);
    long all = Trends.sum(born, 0, born.length - 1);
    double late =
        all == 0
            ? claim.trend.lateShare()
            : (double) Trends.sum(born, claim.trend.setUpUntil() + 1, born.length - 1)
                / (double) all;
    return Math.min(1, 2 * late);
  }

  private static boolean reachesFloor(Finding.Kind kind, Amount held, double share) {
    if (held.isEstimate() && (double) held.samples() * share < MANY / 2.0) {
      return false;
    }
    return kind == Finding.Kind.POOL
        ? (double) held.bytes() * share >= MIN_POOL_BYTES
        : (double) held.bytes() * share >= MIN_BYTES
            || (double) held.blocks() * share >= MIN_BLOCKS;
  }

  /** The smallest leak that a recording at this sampling interval would show. */
  public static long floorBytes(long interval) {
    return Math.max(MIN_BYTES, interval * MANY / 2);
  }
}
