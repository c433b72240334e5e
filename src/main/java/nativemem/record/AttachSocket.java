package nativemem.record;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import nativemem.profile.InputException;
import org.apache.commons.lang3.StringUtils;

/**
 * Sends commands to a HotSpot JVM, as {@code jcmd} does.
 *
 * <p>The JDK's attach API is not used. It signals whatever process it is given, waits for ever on
 * one that hangs, keeps diagnostic commands internal, and is missing from a JRE.
 */
final class AttachSocket {
  /** Starting the profiler reads every library's symbols, which takes seconds in a large JVM. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private static final int MAX_REPLY_BYTES = 64 << 20;

  private final Proc process;
  private final long ownPid;
  private final int user;

  AttachSocket(Proc process) throws IOException {
    Proc.Status status = process.status();
    this.process = process;
    this.ownPid = status.ownPid();
    this.user = status.effectiveUser();
  }

  private Path socket() {
    return process.inRoot("/tmp/.java_pid" + ownPid);
  }

  boolean isListening() {
    try (SocketChannel channel = connect()) {
      return channel.isOpen();
    } catch (IOException e) {
      return false;
    }
  }

  /** Asks the JVM to listen. Only for a process that {@link AttachChecks} has passed. */
  void wake() throws IOException {
    // Without this file, the JVM answers the signal with a thread dump.
    Path request = process.inRoot("/tmp/.attach_pid" + ownPid);
    try {
      Files.deleteIfExists(request);
      Files.createFile(request);
      Files.setAttribute(request, "unix:uid", user, LinkOption.NOFOLLOW_LINKS);
    } catch (IOException e) {
      throw process.refusal(
          "Its `/tmp` cannot be written, and attaching needs that. Give it a writable `/tmp`, or "
              + AttachChecks.LAUNCH);
    }
    try {
      process.signal("QUIT");
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (!isListening()) {
        if (System.nanoTime() > deadline || !process.isAlive()) {
          throw process.refusal(
              "It did not answer the request to attach. See whether `jcmd` reaches it, or "
                  + AttachChecks.LAUNCH);
        }
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      }
    } finally {
      Files.deleteIfExists(request);
    }
  }

  /** The output of a diagnostic command; empty if this JVM does not have it. */
  String jcmd(String command) throws IOException {
    String reply = send("jcmd", command, "", "");
    return reply.startsWith("0\n") ? reply.substring(2) : "";
  }

  /** Runs an agent's entry point. Returns what the JVM said against it; empty on success. */
  String load(String library, String options) throws IOException {
    String reply = send("load", library, "true", options).strip();
    // The JVM's status, then the agent's, which JDK 8 gives as a bare number.
    return reply.matches("0\\s+(return code: )?0") ? "" : StringUtils.normalizeSpace(reply);
  }

  private SocketChannel connect() throws IOException {
    if (!Files.getAttribute(socket(), "unix:uid", LinkOption.NOFOLLOW_LINKS).equals(user)) {
      throw process.refusal("Its attach socket in `/tmp` belongs to another user. Remove that.");
    }
    SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      channel.configureBlocking(false);
      channel.connect(UnixDomainSocketAddress.of(socket()));
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private String send(String... words) throws IOException {
    String reply;
    try (SocketChannel channel = connect()) {
      channel.write(StandardCharsets.UTF_8.encode("1\0" + String.join("\0", words) + "\0"));
      reply = receive(channel);
    } catch (InputException e) {
      throw e;
    } catch (IOException e) {
      reply = "";
    }
    if (reply.isEmpty()) {
      throw process.refusal(
          "It hung up on the request to attach. Run `record` as the JVM's own user and group, in its container.");
    }
    return reply;
  }

  private String receive(SocketChannel channel) throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try (Selector selector = Selector.open()) {
      channel.register(selector, SelectionKey.OP_READ);
      while (reply.size() < MAX_REPLY_BYTES && channel.read(buffer.clear()) >= 0) {
        reply.write(buffer.array(), 0, buffer.position());
        boolean silent = selector.select(key -> {}, PATIENCE.toMillis() / 20) == 0;
        // The request stays in the socket, and a JVM that is resumed carries it out.
        if (System.nanoTime() > deadline || (silent && process.isSuspended())) {
          throw process.refusal("It did not answer. See whether it is suspended or hangs.");
        }
      }
    }
    return reply.toString(StandardCharsets.UTF_8);
  }
}
