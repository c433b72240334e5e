package nativemem.findings;

import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.findings.process.Account;
import nativemem.profile.Amount;
import nativemem.profile.Cost;
import nativemem.profile.Identified;
import nativemem.profile.Measure;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** One profile's sites, findings and diagnosis. */
public final class Examination {
  /** Why a recording with no finding still cannot be called clean. */
  public enum Doubt implements Identified {
    NO_FREES,
    NOTHING_SELECTED,
    /** A warning says what is missing. */
    INCOMPLETE,
    /** Much was allocated just before the end, and may or may not be about to be freed. */
    TOO_SHORT,
    /** A site grew until the application fell idle, early on: a leak, or a cache that is full. */
    WENT_IDLE;
  }

  public final Analysis analysis;
  public final Trends trends;
  public final List<Site> sites;
  public final List<Finding> findings;

  /** Null without readings of the process. */
  public final @Nullable Account account;

  public final List<Warning> blindSpots;

  /** Also beside a finding, where it means that there may be more. */
  public final @Nullable Doubt doubt;

  public final Diagnosis diagnosis;

  public Examination(Analysis analysis) {
    this.analysis = analysis;
    this.trends = new Trends(analysis);
    this.sites = Sites.of(analysis, trends);
    boolean knowsFrees = analysis.profile().knows(Measure.UNFREED);
    Circumstances circumstances = new Circumstances(analysis, trends);
    this.account = Account.of(analysis.profile().processes(), analysis);
    this.findings =
        ProcessFindings.beside(
            knowsFrees ? Findings.among(sites, analysis, trends, circumstances) : List.of(),
            account);
    this.blindSpots = BlindSpots.of(analysis);
    this.doubt = knowsFrees ? doubt(circumstances) : Doubt.NO_FREES;
    this.diagnosis = Diagnosis.gravest(findings, doubt == null);
  }

  private @Nullable Doubt doubt(Circumstances circumstances) {
    if (analysis.selectsNothing()) {
      return Doubt.NOTHING_SELECTED;
    }
    if (!blindSpots.isEmpty()) {
      return Doubt.INCOMPLETE;
    }
    for (Warning warning : analysis.profile().warnings()) {
      if (warning.blocksPassing()) {
        return Doubt.INCOMPLETE;
      }
    }
    for (Site site : sites) {
      Amount stranded = site.usage().get(Cost.STRANDED);

      if (site.route().owner() == Owner.APPLICATION
          && !site.route().isPool()
          && stranded.samples() >= Findings.MANY
          && stranded.bytes() >= Findings.MIN_BYTES) {
        Trend.Kind trend = trends.of(site.stacks()).kind();
        if (trend == Trend.Kind.RECENT) {
          return Doubt.TOO_SHORT;
        }
        if (trend == Trend.Kind.STOPPED_WITH_WORK && !circumstances.jvmKeptBusy()) {
          return Doubt.WENT_IDLE;
        }
      }
    }
    return null;
  }

  /**
   * The application's unfreed bytes, with the JVM's for the threads and class loaders that it
   * leaks.
   */
  public long applicationsUnfreedBytes() {
    long bytes = analysis.ownedBy(Owner.APPLICATION).total().unfreed().bytes();
    for (Finding finding : findings) {
      Finding.Blocks blocks = finding.blocks();
      bytes += blocks != null && blocks.objects() != null ? blocks.held().bytes() : 0;
    }
    return bytes;
  }
}
