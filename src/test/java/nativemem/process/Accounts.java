package nativemem.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;

/** Reads {@code process} in a JSON report. */
public final class Accounts {
  private Accounts() {}

  public static JsonNode part(JsonNode report, String kind) {
    for (JsonNode part : report.at("/process/parts")) {
      if (part.get("kind").asText().equals(kind)) {
        return part;
      }
    }
    throw new AssertionError("No part " + kind + " in " + report.get("process"));
  }

  public static void assertAddsUp(JsonNode report) {
    long bytes = 0;
    long growth = 0;
    for (JsonNode part : report.at("/process/parts")) {
      assertThat(part.get("bytes").asLong()).isNotNegative();
      bytes += part.get("bytes").asLong();
      growth += part.get("growth").asLong();
    }
    assertThat(bytes).isPositive().isEqualTo(report.at("/process/resident").asLong());
    assertThat(growth).isEqualTo(report.at("/process/growth").asLong());
  }
}
