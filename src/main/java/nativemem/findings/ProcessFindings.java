package nativemem.findings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.attribution.rules.Resource;
import nativemem.findings.Finding.Kind;
import nativemem.findings.process.Account;
import nativemem.findings.process.Growth;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory.Trait;
import org.jspecify.annotations.Nullable;

/** Turns the account of a process into findings, beside those of a recording or alone. */
public final class ProcessFindings {
  /** What holds far more outside malloc than in it. */
  private static final Map<Resource, Part> HELD_IN =
      Map.of(Resource.THREAD, Part.THREAD_STACKS, Resource.CLASS_LOADER, Part.CLASSES);

  private ProcessFindings() {}

  /** Ranked. */
  public static List<Finding> alone(Account account) {
    return Finding.ranked(
        account.growths.stream()
            .map(growth -> finding(kind(growth.part(), account, true), growth))
            .toList());
  }

  /** Without a recording, it takes two maps to say that nothing grew. */
  public static Diagnosis diagnosis(Account account, List<Finding> findings) {
    boolean couldShow = account.readings.size() > 1 && account.history.has(Trait.MAPPED);
    return Diagnosis.gravest(
        findings, couldShow && account.processes == 1 && !account.mayBeWarmUp());
  }

  /** The findings in the blocks, with what the account adds to them and beside them. Ranked. */
  static List<Finding> beside(List<Finding> inBlocks, @Nullable Account account) {
    List<Finding> findings = new ArrayList<>(Finding.ranked(inBlocks));
    if (account == null) {
      return findings;
    }
    List<Part> claimed = new ArrayList<>();
    findings.replaceAll(
        finding -> {
          Resource resource = Objects.requireNonNull(finding.blocks()).site().route().resource();
          Part part = resource == null ? null : HELD_IN.get(resource);
          if (part == null || claimed.contains(part)) {
            return finding;
          }
          // A part that the readings cannot tell apart grows within the unexplained one.
          claimed.add(account.tellsApart(part) ? part : Part.OTHER);
          return withResident(finding, account.lastingGrowth(part));
        });
    for (Growth growth : account.growths) {
      if (!claimed.contains(growth.part())) {
        findings.add(finding(kind(growth.part(), account, false), growth));
      }
    }
    return Finding.ranked(findings);
  }

  /** A recording that shows no leak of threads or loaders is not overruled. */
  private static Kind kind(Part part, Account account, boolean alone) {
    return switch (part) {
      case JAVA_HEAP -> Kind.JAVA_HEAP;
      case MAPPED_FILES -> Kind.MAPPED_FILES;
      case ALLOCATOR -> Kind.ALLOCATOR;
      case THREAD_STACKS -> alone ? Kind.THREAD_LEAK : Kind.UNEXPLAINED;
      case CLASSES ->
          alone && account.history.has(Trait.CLASSES_OUTLIVED_COLLECTION)
              ? Kind.CLASS_LOADER_LEAK
              : Kind.UNEXPLAINED;
      case CODE, MALLOC, OTHER -> Kind.UNEXPLAINED;
    };
  }

  private static Finding finding(Kind kind, Growth growth) {
    return new Finding(kind, growth.bytes(), growth.bytesPerSecond(), null, growth);
  }

  private static Finding withResident(Finding finding, Growth growth) {
    Long rate = finding.bytesPerSecond();
    return growth.bytes() <= 0
        ? finding
        : new Finding(
            finding.kind(),
            finding.bytes() + growth.bytes(),
            // Where the readings give no rate, the part grows in step with the blocks.
            rate == null
                ? null
                : rate
                    + Objects.requireNonNullElse(
                        growth.bytesPerSecond(),
                        Math.round(
                            (double) rate * (double) growth.bytes() / (double) finding.bytes())),
            finding.blocks(),
            growth);
  }
}
