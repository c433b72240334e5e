package nativemem.cli;

import java.util.Objects;
import picocli.CommandLine;

/** The version from the jar's manifest. */
final class Version implements CommandLine.IVersionProvider {
  @Override
  public String[] getVersion() {
    return new String[] {
      "nativemem-report "
          + Objects.requireNonNullElse(
              Main.class.getPackage().getImplementationVersion(), "(not packaged)")
    };
  }
}
