package nativemem.cli;

import java.util.Objects;
import picocli.CommandLine;

/** The version from the jar's manifest or, in the self-contained archive, from the module. */
final class Version implements CommandLine.IVersionProvider {
  @Override
  public String[] getVersion() {
    Module module = Main.class.getModule();
    String version =
        module.isNamed()
            ? module.getDescriptor().rawVersion().orElse(null)
            : Main.class.getPackage().getImplementationVersion();
    return new String[] {
      "nativemem-report " + Objects.requireNonNullElse(version, "(not packaged)")
    };
  }
}
