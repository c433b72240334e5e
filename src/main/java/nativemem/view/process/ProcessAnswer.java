package nativemem.view.process;

import java.util.List;
import nativemem.findings.Finding;
import nativemem.findings.ProcessFindings;
import nativemem.findings.process.Account;
import nativemem.profile.ProcessHistory;
import nativemem.view.FindingRow;
import org.jspecify.annotations.Nullable;

/** What readings of a process say when there is no malloc profile. */
public record ProcessAnswer(String diagnosis, List<FindingRow> findings, ProcessView process) {
  /** Null if there are no readings. */
  public static @Nullable ProcessAnswer of(List<ProcessHistory> histories) {
    Account account = Account.of(histories, null);
    if (account == null) {
      return null;
    }
    List<Finding> findings = ProcessFindings.alone(account);
    return new ProcessAnswer(
        ProcessFindings.diagnosis(account, findings).id(),
        findings.stream().map(FindingRow::withoutBlocks).toList(),
        ProcessView.of(account));
  }
}
