package nativemem.findings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.findings.Finding.Kind;
import nativemem.findings.process.Account;
import nativemem.findings.process.Growth;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory.Trait;
import org.jspecify.annotations.Nullable;

/** Turns the account of a process into findings, beside those of a recording or alone. */
public final class ProcessFindings {
  /** Leaks that hold far more outside malloc than in it. */
  private static final Map<Kind, Part> LEAKS_INTO =
      Map.of(Kind.THREAD_LEAK, Part.THREAD_STACKS, Kind.CLASS_LOADER_LEAK, Part.CLASSES);

  private ProcessFindings() {}

  /** Ranked. */
  public static List<Finding> alone(Account account) {
    return Finding.ranked(
        account.growths.stream()
            .map(growth -> finding(kind(growth.part(), true), growth))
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
          Part part = LEAKS_INTO.get(finding.kind());
          if (part == null || claimed.contains(part)) {
            return finding;
          }
          // A part that the readings cannot tell apart grows within the unexplained one.
          claimed.add(account.tellsApart(part) ? part : Part.OTHER);
          return withResident(finding, account.lastingGrowth(part));
        });
    for (Growth growth : account.growths) {
      if (!claimed.contains(growth.part())) {
        findings.add(finding(kind(growth.part(), false), growth));
      }
    }
    return Finding.ranked(findings);
  }

  /** A recording that shows no leak of threads or loaders is not overruled. */
  private static Kind kind(Part part, boolean alone) {
    return switch (part) {
      case JAVA_HEAP -> Kind.JAVA_HEAP;
      case MAPPED_FILES -> Kind.MAPPED_FILES;
      case ALLOCATOR -> Kind.ALLOCATOR;
      case THREAD_STACKS -> alone ? Kind.THREAD_LEAK : Kind.UNEXPLAINED;
      case CLASSES -> alone ? Kind.CLASS_LOADER_LEAK : Kind.UNEXPLAINED;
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
