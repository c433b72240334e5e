package nativemem.attribution.rules;

/** Whose code a function is, as far as its library or package tells. */
public enum Origin {
  JVM("libjvm.*, libjli.*, libj9*, libomr*, libjclse*, libjvmcicompiler*, libgraal*, libsvm*", ""),
  PROFILER("libasyncProfiler*", "one.profiler.*"),
  /** The C runtime, which says nothing about who wanted the memory. */
  SYSTEM(
      """
      libc.so, libc-*, libc.musl*, ld-*, ld.so, libpthread*, libdl*, libm.so, librt*, libgcc_s*
      libstdc++*, libc++*, libsystem_*, libdyld*, dyld, libnss_*, libresolv*
      """,
      ""),
  JDK(
      """
      libjava.*, libzip.*, libnio.*, libnet.*, libjimage.*, libverify.*, libinstrument.*, libmanagement*
      libextnet.*, libjsvml.*, libsunec.*, libj2*, libawt*, libjavajpeg.*, liblcms.*, libfontmanager.*
      """,
      "java.*, javax.*, jdk.*, sun.*, com.sun.crypto.*, com.sun.imageio.*, com.sun.net.*, com.sun.proxy.*, com.sun.management.*, com.ibm.oti.*, com.ibm.jit.*, openj9.*, org.graalvm.compiler.*"),
  /** Well-known libraries and frameworks: rarely where the reader can make a fix. */
  LIBRARY(
      "libz.*, libssl*, libcrypto*, libfreetype*, libffi*, libjnidispatch*, jna*",
      """
      kotlin.*, kotlinx.*, scala.*, groovy.*, org.codehaus.groovy.*, clojure.*, jakarta.*
      io.netty.*, io.grpc.*, io.vertx.*, io.undertow.*, io.quarkus.*, io.micronaut.*, reactor.*, io.reactivex.*
      akka.*, okhttp3.*, okio.*, org.apache.*, org.springframework.*, org.eclipse.*, org.jboss.*, org.xnio.*
      org.hibernate.*, com.zaxxer.*, com.google.common.*, com.google.protobuf.*, com.fasterxml.*
      software.amazon.*, com.amazonaws.*, ch.qos.logback.*, org.junit.*, org.testng.*, org.gradle.*, org.openjdk.jmh.*
      org.rocksdb.*, org.sqlite.*, org.xerial.*, com.github.luben.*, com.sun.jna.*, jnr.*, com.kenai.*
      org.bytedeco.*, org.agrona.*, org.conscrypt.*, org.duckdb.*, org.h2.*, org.lmdbjava.*, net.jpountz.*, org.lwjgl.*
      com.aayushatharva.*, ai.onnxruntime.*, ai.djl.*, io.javalin.*, io.helidon.*, io.opentelemetry.*, io.micrometer.*
      org.glassfish.*, org.codehaus.*, org.slf4j.*, org.mockito.*, net.bytebuddy.*, picocli.*, worker.org.gradle.*
      """),
  /** Possibly the reader's own. */
  OTHER("", "");

  private static final Origin[] ALL = values();

  @SuppressWarnings("ImmutableEnumChecker") // Never changed once built.
  private final Globs libraries;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Globs classes;

  Origin(String libraries, String classes) {
    this.libraries = new Globs(libraries);
    this.classes = new Globs(classes);
  }

  /** The origin of a Java class, or of a library by its normalised file name. */
  public static Origin of(String container, boolean java) {
    for (Origin origin : ALL) {
      if ((java ? origin.classes : origin.libraries).matches(container)) {
        return origin;
      }
    }
    return OTHER;
  }
}
