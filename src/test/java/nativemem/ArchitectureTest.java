package nativemem;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.List;
import java.util.Map;
import nativemem.cli.Main;
import org.junit.jupiter.api.Test;

/** Data flows one way, so each package, with its subpackages, imports only those before it. */
class ArchitectureTest {
  private static final Map<String, List<String>> MAY_IMPORT =
      Map.ofEntries(
          mayImport("profile"),
          mayImport("scratch"),
          mayImport("ledger", "profile"),
          mayImport("jfr", "ledger", "profile", "scratch"),
          mayImport("nmt", "profile"),
          mayImport("process", "profile"),
          mayImport("saved", "profile", "nmt"),
          mayImport("input", "profile", "jfr", "nmt", "process", "saved", "scratch"),
          mayImport("attribution", "profile"),
          mayImport("findings", "profile", "nmt", "attribution"),
          mayImport("compare", "profile", "nmt", "attribution", "findings"),
          mayImport("view", "profile", "nmt", "attribution", "findings", "compare"),
          mayImport("render", "profile", "view"),
          mayImport("record", "profile"),
          mayImport(
              "app",
              "profile",
              "jfr",
              "nmt",
              "process",
              "saved",
              "input",
              "attribution",
              "findings",
              "compare",
              "view",
              "render",
              "record",
              "scratch"),
          mayImport("cli", "app", "input", "profile", "render", "record", "scratch"));

  private static final JavaClasses PROGRAM =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  private static Map.Entry<String, List<String>> mayImport(String name, String... others) {
    return Map.entry(name, List.of(others));
  }

  @Test
  void packagesImportOnlyWhatTheTableAllows() {
    var architecture =
        Architectures.layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .withOptionalLayers(true);
    for (String name : MAY_IMPORT.keySet()) {
      architecture = architecture.layer(name).definedBy("nativemem." + name + "..");
    }
    for (var row : MAY_IMPORT.entrySet()) {
      var layer = architecture.whereLayer(row.getKey());
      architecture =
          row.getValue().isEmpty()
              ? layer.mayNotAccessAnyLayer()
              : layer.mayOnlyAccessLayers(row.getValue().toArray(String[]::new));
    }
    architecture.check(PROGRAM);
  }

  @Test
  void noPackageOrSubpackageIsInACycle() {
    SlicesRuleDefinition.slices()
        .matching("nativemem.(**)")
        .should()
        .beFreeOfCycles()
        .check(PROGRAM);
  }

  @Test
  void onlyTheCommandLineKnowsItsParser() {
    noClasses()
        .that()
        .resideOutsideOfPackage("nativemem.cli")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(PROGRAM);
  }

  @Test
  void everyPackageIsInTheTable() {
    String[] packages =
        MAY_IMPORT.keySet().stream().map(name -> "nativemem." + name + "..").toArray(String[]::new);
    classes().should().resideInAnyPackage(packages).check(PROGRAM);
  }
}
