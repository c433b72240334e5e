package com.example.trial;

import static com.example.trial.Services.leaks;
import static com.example.trial.Services.payload;
import static com.example.trial.Services.serve;

import com.eclipsesource.v8.V8;
import com.google.ortools.linearsolver.MPConstraint;
import com.google.ortools.linearsolver.MPSolver;
import com.google.ortools.linearsolver.MPVariable;
import com.microsoft.z3.Context;
import com.microsoft.z3.Solver;
import io.github.humbleui.skija.Data;
import io.github.humbleui.skija.EncoderPNG;
import io.github.humbleui.skija.Image;
import io.github.humbleui.skija.ImageInfo;
import io.github.humbleui.skija.Surface;
import io.github.kawamuray.wasmtime.Engine;
import io.github.kawamuray.wasmtime.Instance;
import io.github.kawamuray.wasmtime.Module;
import io.github.kawamuray.wasmtime.Store;
import io.github.metarank.lightgbm4j.LGBMBooster;
import io.github.metarank.lightgbm4j.LGBMDataset;
import io.questdb.std.DirectLongList;
import io.questdb.std.MemoryTag;
import io.questdb.std.str.DirectUtf16Sink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import net.lingala.zip4j.io.inputstream.ZipInputStream;
import net.lingala.zip4j.io.outputstream.ZipOutputStream;
import net.lingala.zip4j.model.ZipParameters;
import org.agrona.BufferUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.bytedeco.javacpp.FloatPointer;
import org.mapdb.DB;
import org.mapdb.DBMaker;
import org.mapdb.Serializer;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TreeSitterJson;

/** More of {@link Services}: bindings for images, solvers and off-heap data. */
final class Bindings {
  private static final Queue<Object> KEPT = new ConcurrentLinkedQueue<>();

  static void run(String service) throws Exception {
    switch (service) {
      case "opencv" -> {
        nu.pattern.OpenCV.loadLocally();
        serve(400, n -> blur(n, decode(n)));
      }
      case "skia" -> serve(300, Bindings::draw);
      case "xgboost" -> xgboost();
      case "lightgbm" -> {
        LGBMBooster.loadNative();
        serve(80, Bindings::bin);
      }
      case "z3" -> serve(60, Bindings::prove);
      case "ortools" -> {
        com.google.ortools.Loader.loadNativeLibraries();
        serve(150, Bindings::plan);
      }
      case "wasmtime" -> wasmtime();
      case "questdb" -> serve(1200, n -> label(n, sortIds(n)));
      case "agrona" -> serve(1200, Bindings::stage);
      case "zip4j" -> serve(400, n -> unzip(n, zip(n)));
      case "treesitter" -> serve(500, Bindings::parse);
      case "v8" -> serve(60, Bindings::evaluate);
      case "mapdb" -> serve(100, Bindings::session);
      case "javacpp" -> serve(1000, Bindings::embed);
      default -> Engines.run(service);
    }
  }

  /** For objects that the garbage collector would release, if the program dropped them. */
  static void releaseOrKeep(boolean keep, Object object, AutoCloseable release)
      throws Exception {
    if (keep) {
      KEPT.add(object);
    } else {
      release.close();
    }
  }

  private static Mat decode(int number) {
    Mat frame = new Mat(200 + number % 100, 300, CvType.CV_8UC3, new Scalar(number % 255, 9, 9));
    Mat gray = new Mat();
    Imgproc.cvtColor(frame, gray, Imgproc.COLOR_BGR2GRAY);
    if (!leaks("decode", number, 4)) {
      frame.release();
    }
    return gray;
  }

  private static void blur(int number, Mat gray) throws Exception {
    Mat soft = new Mat();
    Imgproc.GaussianBlur(gray, soft, new Size(5, 5), 0);
    gray.release();
    releaseOrKeep(leaks("blur", number, 8), soft, soft::release);
  }

  private static void draw(int number) throws Exception {
    Surface surface = Surface.makeRaster(ImageInfo.makeN32Premul(150 + number % 60, 120));
    surface.getCanvas().clear(0xff000000 + number);
    encodePng(number, surface);
    if (!leaks("draw", number, 3)) {
      surface.close();
    }
  }

  private static void encodePng(int number, Surface source) throws Exception {
    Surface copy = Surface.makeRaster(ImageInfo.makeN32Premul(128, 128));
    source.draw(copy.getCanvas(), 0, 0, null);
    try (Image image = copy.makeImageSnapshot();
        Data png = EncoderPNG.encode(image)) {
      png.getBytes();
    }
    releaseOrKeep(leaks("encodePng", number, 6), copy, copy);
  }

  private static float[] floats(int seed, int count) {
    Random random = new Random(seed);
    float[] values = new float[count];
    for (int at = 0; at < count; at++) {
      values[at] = random.nextFloat();
    }
    return values;
  }

  private static void xgboost() throws Exception {
    DMatrix training = new DMatrix(floats(0, 5000), 500, 10, Float.NaN);
    training.setLabel(floats(1, 500));
    Booster model = XGBoost.train(training, Map.of("nthread", 1), 5, Map.of(), null, null);
    serve(300, n -> score(n, model));
  }

  private static void score(int number, Booster model) throws Exception {
    int rows = 500 + number % 300;
    DMatrix batch = new DMatrix(floats(number, 10 * rows), rows, 10, Float.NaN);
    model.predict(batch);
    sample(number, batch);
    if (!leaks("score", number, 2)) {
      batch.dispose();
    }
  }

  private static void sample(int number, DMatrix batch) throws Exception {
    DMatrix part = batch.slice(java.util.stream.IntStream.range(0, 450).toArray());
    releaseOrKeep(leaks("sample", number, 3), part, part::dispose);
  }

  private static void bin(int number) throws Exception {
    String quiet = "num_threads=1 verbosity=-1";
    LGBMDataset data = LGBMDataset.createFromMat(floats(number, 40_000), 2000, 20, true, quiet, null);
    data.setField("label", floats(number, 2000));
    fit(number, data, quiet);
    if (!leaks("bin", number, 2)) {
      data.close();
    }
  }

  private static void fit(int number, LGBMDataset data, String parameters) throws Exception {
    LGBMBooster booster = LGBMBooster.create(data, parameters);
    booster.updateOneIter();
    if (!leaks("fit", number, 8)) {
      booster.close();
    }
  }

  private static void prove(int number) {
    Context context = new Context();
    Solver solver = context.mkSimpleSolver();
    solver.add(context.mkGt(context.mkIntConst("x"), context.mkInt(number)));
    solver.check();
    if (!leaks("prove", number, 12)) {
      context.close();
    }
  }

  private static void plan(int number) throws Exception {
    MPSolver solver = MPSolver.createSolver("GLOP");
    MPConstraint budget = solver.makeConstraint(0, 100 + number);
    for (MPVariable amount : solver.makeNumVarArray(150, 0, 10)) {
      budget.setCoefficient(amount, 1 + amount.index() % 7);
      solver.objective().setCoefficient(amount, 1 + amount.index() % 5);
    }
    solver.objective().setMaximization();
    solver.solve();
    releaseOrKeep(leaks("plan", number, 3), solver, solver::delete);
  }

  private static void wasmtime() throws Exception {
    Engine engine = new Engine();
    byte[] text = ("(module (table 6000 funcref) (func (export \"f\")))").getBytes();
    Module module = new Module(engine, text);
    serve(600, n -> instantiate(n, engine, module));
  }

  private static void instantiate(int number, Engine engine, Module module) {
    Store<Void> store = new Store<>(null, engine);
    new Instance(store, module, List.of()).close();
    if (!leaks("instantiate", number, 8)) {
      store.close();
    }
  }

  private static long sortIds(int number) {
    DirectLongList ids = new DirectLongList(64, MemoryTag.NATIVE_DEFAULT);
    new Random(number).longs(1000 + number % 2000).forEach(ids::add);
    long first = ids.get(0);
    if (!leaks("sortIds", number, 10)) {
      ids.close();
    }
    return first;
  }

  private static void label(int number, long id) {
    DirectUtf16Sink text = new DirectUtf16Sink(4096);
    text.put("order ").put(id);
    if (!leaks("label", number, 2)) {
      text.close();
    }
  }

  private static void stage(int number) throws Exception {
    ByteBuffer buffer = ByteBuffer.allocateDirect(32_768);
    new UnsafeBuffer(buffer).putBytes(0, payload(number));
    releaseOrKeep(leaks("stage", number, 10), buffer, () -> BufferUtil.free(buffer));
  }

  private static byte[] zip(int number) throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    ZipOutputStream out = new ZipOutputStream(packed);
    ZipParameters entry = new ZipParameters();
    entry.setFileNameInZip("order");
    out.putNextEntry(entry);
    out.write(payload(number));
    out.closeEntry();
    out.close();
    return packed.toByteArray();
  }

  private static void unzip(int number, byte[] packed) throws Exception {
    ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(packed));
    in.getNextEntry();
    in.readNBytes(500);
    if (!leaks("unzip", number, 3)) {
      in.close();
    }
  }

  /** This binding has no close(): it leaves everything to the garbage collector. */
  private static void parse(int number) {
    TSParser parser = new TSParser();
    parser.setLanguage(new TreeSitterJson());
    TSTree tree = parser.parseString(null, "[" + "{\"id\":1},".repeat(50 + number % 50) + "0]");
    if (leaks("parse", number, 4)) {
      KEPT.add(tree);
    }
  }

  private static void evaluate(int number) {
    V8 runtime = V8.createV8Runtime(null, System.getProperty("java.io.tmpdir"));
    runtime.executeIntegerScript("[1, 2, 3].map(x => x * " + number + ").length");
    if (!leaks("evaluate", number, 3)) {
      runtime.release();
    }
  }

  private static void session(int number) throws Exception {
    DB db = DBMaker.memoryDirectDB().make();
    db.atomicVar("cart", Serializer.BYTE_ARRAY).create().set(payload(number));
    releaseOrKeep(leaks("session", number, 5), db, db);
  }

  private static void embed(int number) throws Exception {
    FloatPointer vector = new FloatPointer(floats(number, 3072));
    releaseOrKeep(leaks("embed", number, 4), vector, vector);
  }
}
