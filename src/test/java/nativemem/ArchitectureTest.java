package nativemem;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Data flows one way, so each package, with its subpackages, imports only those before it. */
class ArchitectureTest {
  private static final Map<String, List<String>> MAY_IMPORT =
      Map.of(
          "profile", List.of(),
          "ledger", List.of("profile"),
          "jfr", List.of("ledger", "profile"),
          "nmt", List.of("profile"),
          "analysis", List.of("profile", "nmt"),
          "report", List.of("analysis", "profile", "nmt"),
          "render", List.of("report"),
          "cli", List.of("profile", "ledger", "jfr", "nmt", "analysis", "report", "render"));

  private static final JavaClasses PROGRAM =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("nativemem");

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
  void everyPackageIsInTheTable() {
    String[] packages =
        MAY_IMPORT.keySet().stream().map(name -> "nativemem." + name + "..").toArray(String[]::new);
    classes().should().resideInAnyPackage(packages).check(PROGRAM);
  }
}
