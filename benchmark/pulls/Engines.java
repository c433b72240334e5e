package com.example.trial;

import static com.example.trial.Bindings.releaseOrKeep;
import static com.example.trial.Services.leaks;
import static com.example.trial.Services.payload;
import static com.example.trial.Services.serve;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Box2D;
import com.badlogic.gdx.physics.box2d.ChainShape;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.physics.bullet.Bullet;
import com.badlogic.gdx.physics.bullet.collision.btDefaultCollisionConfiguration;
import com.badlogic.gdx.physics.bullet.collision.btTriangleMesh;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.GdxNativesLoader;
import com.kuzudb.Connection;
import com.kuzudb.Database;
import com.kuzudb.PreparedStatement;
import com.kuzudb.QueryResult;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.sf.sevenzipjbinding.ArchiveFormat;
import net.sf.sevenzipjbinding.IInArchive;
import net.sf.sevenzipjbinding.SevenZip;
import net.sf.sevenzipjbinding.util.ByteArrayStream;
import org.dhatim.fastexcel.Workbook;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.lz4.LZ4;
import org.lwjgl.util.lz4.LZ4HC;
import org.lwjgl.util.yoga.Yoga;
import org.tensorflow.DataType;
import org.tensorflow.Graph;
import org.tensorflow.Output;
import org.tensorflow.Session;
import org.tensorflow.Tensor;
import software.amazon.awssdk.crt.io.EventLoopGroup;
import software.amazon.awssdk.crt.io.TlsContext;
import software.amazon.awssdk.crt.io.TlsContextOptions;

/** More of {@link Services}: engines for games, graphs and machine learning. */
final class Engines {
  private static final ThreadLocal<Graph> SHARED = ThreadLocal.withInitial(Engines::doubling);

  static void run(String service) throws Exception {
    switch (service) {
      case "gdx" -> {
        GdxNativesLoader.load();
        serve(500, Engines::render);
      }
      case "box2d" -> {
        GdxNativesLoader.load();
        Box2D.init();
        new World(new Vector2(), true).dispose();
        serve(300, Engines::simulate);
      }
      case "bullet" -> {
        GdxNativesLoader.load();
        Bullet.init(false, false);
        serve(120, Engines::collide);
      }
      case "tensorflow" -> tensorflow();
      case "crt" -> serve(80, Engines::secure);
      case "yoga" -> serve(500, Engines::layOut);
      case "lz4" -> serve(800, Engines::squeeze);
      case "kuzu" -> kuzu();
      case "sevenzip" -> sevenZip();
      case "excel" -> serve(200, Engines::export);
      default -> throw new IllegalArgumentException(service);
    }
  }

  private static void render(int number) {
    Pixmap tile = new Pixmap(100 + number % 50, 100, Pixmap.Format.RGBA8888);
    tile.fill();
    shrink(number, tile);
    upload(number);
    if (!leaks("render", number, 10)) {
      tile.dispose();
    }
  }

  private static void shrink(int number, Pixmap tile) {
    Pixmap icon = new Pixmap(64, 64, Pixmap.Format.RGBA8888);
    icon.drawPixmap(tile, 0, 0, 100, 100, 0, 0, 64, 64);
    if (!leaks("shrink", number, 3)) {
      icon.dispose();
    }
  }

  private static void upload(int number) {
    ByteBuffer vertices = BufferUtils.newUnsafeByteBuffer(30_000 + number);
    if (!leaks("upload", number, 5)) {
      BufferUtils.disposeUnsafeByteBuffer(vertices);
    }
  }

  private static void simulate(int number) {
    World world = new World(new Vector2(0, -10), true);
    for (int body = 0; body < 5 + number % 20; body++) {
      world.createBody(new BodyDef());
    }
    outline(number);
    world.step(0.02f, 4, 2);
    if (!leaks("simulate", number, 10)) {
      world.dispose();
    }
  }

  private static void outline(int number) {
    float[] points = new float[4000 + 2 * number];
    for (int at = 0; at < points.length; at++) {
      points[at] = at;
    }
    ChainShape coast = new ChainShape();
    coast.createChain(points);
    if (!leaks("outline", number, 2)) {
      coast.dispose();
    }
  }

  private static void collide(int number) throws Exception {
    btDefaultCollisionConfiguration configuration = new btDefaultCollisionConfiguration();
    mesh(number);
    if (!leaks("collide", number, 4)) {
      configuration.dispose();
    }
  }

  private static void mesh(int number) throws Exception {
    btTriangleMesh terrain = new btTriangleMesh();
    terrain.preallocateVertices(5000 + 10 * number);
    releaseOrKeep(leaks("mesh", number, 3), terrain, terrain::dispose);
  }

  private static Graph doubling() {
    Graph graph = new Graph();
    Output<?> x = graph.opBuilder("Placeholder", "x").setAttr("dtype", DataType.FLOAT).build().output(0);
    graph.opBuilder("Add", "y").addInput(x).addInput(x).build();
    return graph;
  }

  private static void tensorflow() throws Exception {
    Session session = new Session(doubling());
    serve(400, n -> feed(n, session));
  }

  private static void feed(int number, Session session) {
    Tensor<?> input = Tensor.create(new float[8000 + number]);
    fetch(number, session, input);
    if (number % 2 == 1) {
      rebuild(number);
    }
    if (!leaks("feed", number, 5)) {
      input.close();
    }
  }

  private static void fetch(int number, Session session, Tensor<?> input) {
    Tensor<?> output = session.runner().feed("x", input).fetch("y").run().get(0);
    if (!leaks("fetch", number, 5)) {
      output.close();
    }
  }

  private static void rebuild(int number) {
    Graph graph = doubling();
    if (number % 4 == 1) {
      trial(number);
    }
    if (!leaks("rebuild", number, 2)) {
      graph.close();
    }
  }

  private static void trial(int number) {
    try (Tensor<?> input = Tensor.create(1f)) {
      Session session = new Session(SHARED.get());
      session.runner().feed("x", input).fetch("y").run().get(0).close();
      if (!leaks("trial", number, 1)) {
        session.close();
      }
    }
  }

  private static void secure(int number) throws Exception {
    try (TlsContextOptions options = TlsContextOptions.createDefaultClient()) {
      TlsContext context = new TlsContext(options);
      listen(number);
      if (!leaks("secure", number, 8)) {
        context.close();
      }
    }
  }

  private static void listen(int number) {
    EventLoopGroup loops = new EventLoopGroup(8);
    if (!leaks("listen", number, 1)) {
      loops.close();
    }
  }

  private static void layOut(int number) {
    long root = Yoga.YGNodeNew();
    for (int child = 0; child < 20 + number % 20; child++) {
      Yoga.YGNodeInsertChild(root, Yoga.YGNodeNew(), child);
    }
    Yoga.YGNodeCalculateLayout(root, 400, 300, Yoga.YGDirectionLTR);
    if (!leaks("layOut", number, 3)) {
      Yoga.YGNodeFreeRecursive(root);
    }
  }

  private static void squeeze(int number) {
    long stream = LZ4.LZ4_createStream();
    copyOut(number);
    if (number % 4 == 1) {
      archive(number);
    }
    if (!leaks("squeeze", number, 5)) {
      LZ4.LZ4_freeStream(stream);
    }
  }

  private static void copyOut(int number) {
    byte[] bytes = payload(number);
    ByteBuffer block = MemoryUtil.memAlloc(bytes.length).put(0, bytes);
    if (!leaks("copyOut", number, 3)) {
      MemoryUtil.memFree(block);
    }
  }

  private static void archive(int number) {
    long stream = LZ4HC.LZ4_createStreamHC();
    if (!leaks("archive", number, 40)) {
      LZ4HC.LZ4_freeStreamHC(stream);
    }
  }

  private static void kuzu() throws Exception {
    Database database = new Database(":memory:", 1 << 30, true, false, 1L << 32);
    new Connection(database).query("CREATE NODE TABLE P(id INT64, PRIMARY KEY(id))").close();
    new Connection(database).query("UNWIND range(1, 500) AS i CREATE (:P {id: i})").close();
    ThreadLocal<Connection> connections = ThreadLocal.withInitial(() -> connect(database));
    serve(300, n -> match(n, connections.get()));
  }

  private static Connection connect(Database database) {
    try {
      return new Connection(database);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static void match(int number, Connection connection) throws Exception {
    QueryResult people = connection.query("MATCH (p:P) WHERE p.id > " + number + " RETURN p.id");
    prepare(number, connection);
    people.close();
  }

  private static void prepare(int number, Connection connection) throws Exception {
    PreparedStatement statement = connection.prepare("MATCH (p:P) WHERE p.id = $id RETURN p");
    releaseOrKeep(leaks("prepare", number, 1), statement, statement);
  }

  private static void sevenZip() throws Exception {
    SevenZip.initSevenZipFromPlatformJAR();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(packed)) {
      for (int entry = 0; entry < 40; entry++) {
        out.putNextEntry(new ZipEntry("order" + entry));
        out.write(payload(entry), 0, 200);
      }
    }
    serve(300, n -> inspect(n, packed.toByteArray()));
  }

  private static void inspect(int number, byte[] packed) throws Exception {
    IInArchive archive = SevenZip.openInArchive(ArchiveFormat.ZIP, new ByteArrayStream(packed, false));
    archive.getNumberOfItems();
    if (!leaks("inspect", number, 1)) {
      archive.close();
    }
  }

  private static void export(int number) throws Exception {
    Workbook book = new Workbook(new ByteArrayOutputStream(), "Trial", "1.0");
    book.newWorksheet("Orders").value(0, 0, number);
    releaseOrKeep(leaks("export", number, 8), book, book::close);
  }
}
