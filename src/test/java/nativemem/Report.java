package nativemem;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** The JSON report of a run that must succeed, with the look-ups that tests share. */
public record Report(JsonNode json) {
  /** Lists every row, unless the arguments say how many. */
  public static Report of(Object... arguments) {
    boolean limited = Arrays.asList(arguments).contains("--top");
    return new Report(
        Cli.jsonOf(limited ? arguments : ArrayUtils.addAll(arguments, "--top", 100_000)));
  }

  /** Bytes and blocks. */
  public record Held(long bytes, long blocks) {
    public static Held of(JsonNode size) {
      return new Held(size.required("bytes").asLong(), size.required("blocks").asLong());
    }

    Held plus(Held other) {
      return new Held(bytes + other.bytes, blocks + other.blocks);
    }
  }

  public static List<JsonNode> list(JsonNode array) {
    assertThat(array.isArray()).as("an array: %s", array).isTrue();
    return array.valueStream().toList();
  }

  /** The names in a row's path, leaf first. */
  public static List<String> names(JsonNode row) {
    return row.required("path").findValuesAsText("name");
  }

  public List<JsonNode> rows(String pointer) {
    return list(json.requiredAt(pointer));
  }

  public Held total(String measure) {
    return Held.of(json.requiredAt("/totals/" + measure));
  }

  public List<String> warnings() {
    return json.required("warnings").findValuesAsText("code");
  }

  public String diagnosis() {
    return json.required("diagnosis").asText();
  }

  public List<JsonNode> findings() {
    return rows("/findings");
  }

  /** The application's sites, largest first. */
  public List<JsonNode> sites() {
    return rows("/sites/application/rows");
  }

  /** The application's largest site with this {@code Class.method} or symbol on its path. */
  public JsonNode site(String function) {
    return sitesThrough(function)
        .findFirst()
        .orElseThrow(() -> new AssertionError("No site passes through " + function));
  }

  /** What the application's sites through this function hold at the end. It must have allocated. */
  public Held unfreedBy(String function) {
    assertThat(json.findValuesAsText("name")).as("functions in the report").contains(function);
    return sitesThrough(function)
        .map(site -> Held.of(site.at("/totals/unfreed")))
        .reduce(new Held(0, 0), Held::plus);
  }

  private Stream<JsonNode> sitesThrough(String function) {
    return sites().stream().filter(site -> names(site).contains(function));
  }
}
