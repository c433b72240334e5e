package bench;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** A healthy Spring Boot service that sends itself a fixed number of requests, then exits. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@RestController
public class BootService {
  private static final int CLIENTS = 4;
  private static final int ORDERS_PER_CLIENT = 500;

  public record Line(String product, int quantity) {}

  @GetMapping("/orders/{id}")
  public List<Line> order(@PathVariable("id") int id) {
    return IntStream.range(0, 20 + id % 80).mapToObj(n -> new Line("product-" + n, id)).toList();
  }

  @PostMapping("/imports")
  public Map<String, Integer> importOrder(InputStream body) throws IOException {
    try (InputStream unzipped = new GZIPInputStream(body)) {
      return Map.of("bytes", unzipped.readAllBytes().length);
    }
  }

  public static void main(String[] args) throws Exception {
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try (ConfigurableApplicationContext context =
        SpringApplication.run(
            BootService.class,
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--spring.main.banner-mode=off",
            "--logging.level.root=warn")) {
      String port = context.getEnvironment().getRequiredProperty("local.server.port");
      URI service = URI.create("http://127.0.0.1:" + port);
      Callable<Void> client = () -> copyOrders(service);
      for (Future<Void> done : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
        done.get();
      }
    } finally {
      clients.shutdown();
    }
  }

  /** Fetches each order as JSON and posts it back compressed. */
  private static Void copyOrders(URI service) throws IOException, InterruptedException {
    HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    for (int id = 0; id < ORDERS_PER_CLIENT; id++) {
      byte[] order = send(http, HttpRequest.newBuilder(service.resolve("/orders/" + id)));
      send(
          http,
          HttpRequest.newBuilder(service.resolve("/imports"))
              .header("Content-Type", "application/gzip")
              .POST(HttpRequest.BodyPublishers.ofByteArray(gzip(order))));
      Thread.sleep(5);
    }
    return null;
  }

  private static byte[] send(HttpClient http, HttpRequest.Builder request)
      throws IOException, InterruptedException {
    HttpResponse<byte[]> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    if (response.statusCode() != 200) {
      throw new IOException(response.uri() + " answered " + response.statusCode());
    }
    return response.body();
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(plain);
    }
    return zipped.toByteArray();
  }
}
