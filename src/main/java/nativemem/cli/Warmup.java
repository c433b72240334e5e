package nativemem.cli;

import java.util.List;
import nativemem.render.Templates;

/** Work for a second core, which would otherwise be idle while the options are parsed. */
final class Warmup implements Runnable {
  static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    Templates.STANDARD.preload(List.of("markdown/common.ftl", "markdown/hotspots.ftl"));
  }
}
