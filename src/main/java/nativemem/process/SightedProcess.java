package nativemem.process;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import nativemem.process.JvmFacts.Fact;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.ProcessReading;
import org.jspecify.annotations.Nullable;

/** Turns the sightings of one process into its history, with the same parts in every reading. */
final class SightedProcess {
  /** Two sightings are of one moment if they agree on RSS within this share. */
  private static final double SAME_MOMENT = 0.05;

  private final List<Sighting> all;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private List<Sighting> used;

  private SightedProcess(List<Sighting> all) {
    this.all = all;
    all.forEach(sighting -> traits.addAll(sighting.traits));
    // Who saves both saves them together, and each moment must count once.
    List<Sighting> smaps = where(each -> each.map != null && !each.map.isPmap);
    List<Sighting> pmaps = where(each -> each.map != null && each.map.isPmap);
    boolean areTwins =
        pmaps.stream().allMatch(one -> smaps.stream().anyMatch(other -> agree(one, other)));
    used = areTwins ? smaps : where(each -> each.map != null);
    List<Sighting> stated = where(each -> each.facts != null && each.facts.get(Fact.RESIDENT) > 0);
    // As with one map and a later crash: estimates that show growth are worth more than that map.
    if (used.isEmpty()
        || (used.size() == 1 && stated.stream().anyMatch(each -> !agree(each, stated.get(0))))) {
      used = stated;
    } else {
      traits.add(Trait.MAPPED);
      used.stream().filter(sighting -> !sighting.hasFacts()).forEach(this::borrowFacts);
    }
  }

  /** Null if none of them says what was resident. */
  static @Nullable ProcessHistory historyOf(List<Sighting> sightings) {
    SightedProcess process = new SightedProcess(sightings);
    return process.used.isEmpty() ? null : process.history();
  }

  private List<Sighting> where(Predicate<Sighting> wanted) {
    return all.stream().filter(wanted).toList();
  }

  private static boolean agree(Sighting one, Sighting other) {
    return Math.abs(other.resident() - one.resident()) <= SAME_MOMENT * one.resident();
  }

  private void borrowFacts(Sighting mapped) {
    long resident = mapped.resident();
    all.stream()
        .filter(other -> other.map == null && other.hasFacts())
        .filter(other -> agree(mapped, other))
        .min(Comparator.comparingLong(other -> Math.abs(other.resident() - resident)))
        .ifPresent(
            other -> {
              mapped.facts = other.facts;
              mapped.epochNanos = mapped.epochNanos == null ? other.epochNanos : mapped.epochNanos;
            });
  }

  private ProcessHistory history() {
    // A few readings for which the JVM did not answer must not cost the others their detail.
    keepIfMost(Sighting::hasFacts);
    if (keepIfMost(sighting -> sighting.epochNanos != null)) {
      traits.add(Trait.TIMED);
      // A reading that is given twice must not pass for a process that stood still.
      Set<List<Long>> moments = new HashSet<>();
      used =
          used.stream()
              .filter(
                  each ->
                      moments.add(
                          List.of(Objects.requireNonNull(each.epochNanos), each.resident())))
              .sorted(Comparator.comparing(each -> Objects.requireNonNull(each.epochNanos)))
              .toList();
    }
    JvmFacts facts = last(sighting -> sighting.hasFacts() ? sighting.facts : null);
    if (facts != null && facts.heapUseHasGarbage()) {
      traits.add(Trait.HEAP_USE_HAS_GARBAGE);
    }
    if (facts != null && facts.lastCollectionKeptMost()) {
      traits.add(Trait.LAST_COLLECTION_KEPT_MOST);
    }
    JvmFacts halfway = used.get((used.size() - 1) / 2).facts;
    if (facts != null && halfway != null && facts.collectedClassesSince(halfway)) {
      traits.add(Trait.CLASSES_OUTLIVED_COLLECTION);
    }
    List<ProcessReading> readings = traits.contains(Trait.MAPPED) ? measured(facts) : estimated();
    Long start =
        last(
            each ->
                each.facts == null || each.facts.uptimeNanos == null || each.epochNanos == null
                    ? null
                    : each.epochNanos - each.facts.uptimeNanos);
    return new ProcessHistory(
        readings,
        traits,
        traits.contains(Trait.TIMED) ? start : null,
        last(sighting -> sighting.limit),
        facts == null ? null : facts.maxHeap(),
        0,
        last(sighting -> sighting.droppedEvents));
  }

  private List<ProcessReading> measured(@Nullable JvmFacts layout) {
    boolean knowsClasses = allState(Fact.METASPACE);
    boolean knowsMalloc = allState(Fact.MALLOC_OUTSTANDING);
    List<Regions> sorted = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Sighting sighting : used) {
      Regions regions = new Regions(Objects.requireNonNull(sighting.map), layout, knowsClasses);
      sorted.add(regions);
      names.addAll(regions.files.keySet());
    }
    FileGroups groups = new FileGroups(names);
    List<ProcessReading> readings = new ArrayList<>();
    for (int at = 0; at < used.size(); at++) {
      Regions regions = sorted.get(at);
      JvmFacts facts = used.get(at).facts;
      Parts parts = new Parts(regions.resident);
      if (facts != null && knowsClasses) {
        parts.placeMetaspace(facts);
      }
      if (traits.contains(Trait.OTHER_ALLOCATOR) || !regions.hasGlibc) {
        parts.forgetArenas();
      } else if (facts != null && knowsMalloc) {
        parts.splitArenas(facts, regions.arenaSize);
      }
      if (regions.heapIsMappedThrice) {
        traits.add(Trait.HEAP_MAPPED_THRICE);
      }
      readings.add(reading(at, parts, groups.sum(regions.files), regions.threads));
    }
    return readings;
  }

  private List<ProcessReading> estimated() {
    boolean knowsMalloc = allState(Fact.MALLOC_OUTSTANDING);
    List<ProcessReading> readings = new ArrayList<>();
    for (int at = 0; at < used.size(); at++) {
      Parts parts = Parts.estimate(Objects.requireNonNull(used.get(at).facts));
      if (traits.contains(Trait.OTHER_ALLOCATOR) || !knowsMalloc) {
        parts.forgetArenas();
      }
      readings.add(reading(at, parts, Map.of(), null));
    }
    return readings;
  }

  private ProcessReading reading(
      int at, Parts parts, Map<String, Long> files, @Nullable Long threads) {
    Sighting sighting = used.get(at);
    return new ProcessReading(
        traits.contains(Trait.TIMED) ? Objects.requireNonNull(sighting.epochNanos) : at,
        parts.bytes,
        files,
        threads,
        sighting.facts == null ? null : sighting.facts.heapInUse(),
        sighting.profilerBytes);
  }

  private boolean allState(Fact fact) {
    return used.stream().allMatch(each -> each.facts != null && each.facts.has(fact));
  }

  /**
   * Drops the readings that lack something, if they are under a third. Says whether all have it.
   */
  private boolean keepIfMost(Predicate<Sighting> wanted) {
    List<Sighting> kept = used.stream().filter(wanted).toList();
    boolean most = kept.size() * 3 > used.size() * 2;
    used = most ? kept : used;
    return most;
  }

  private <T> @Nullable T last(Function<Sighting, @Nullable T> fact) {
    T found = null;
    for (List<Sighting> sightings : List.of(all, used)) {
      for (Sighting sighting : sightings) {
        T value = fact.apply(sighting);
        found = value == null ? found : value;
      }
    }
    return found;
  }
}
