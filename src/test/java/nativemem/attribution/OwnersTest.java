package nativemem.attribution;

import static nativemem.Synthetic.HOOK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nativemem.Report;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An owner follows from why the memory was allocated, not from whether libjvm is on the stack. */
class OwnersTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          application   | libjvm.so!os::malloc < libjvm.so!Unsafe_AllocateMemory0 < jdk.internal.misc.Unsafe#allocateMemory0 < a.App#run:1
          application   | libjvm.so!os::malloc < jdk.internal.misc.Unsafe#allocateMemory0 < a.App#run:1
          application   | libz.so.1!deflateInit2_ < libzip.so!Java_java_util_zip_Deflater_init < java.util.zip.Deflater#init < a.App#run:1
          application   | libjvm.so!AllocateHeap < libjvm.so!jni_GetByteArrayElements < libapp.so!Java_a_App_f < a.App#f
          application   | libapp.so!worker < libasyncProfiler.so!thread_start_wrapper < libc.so.6!start_thread
          application   | libapp.so!CompileTask::run < libapp.so!G1Point::add < libc.so.6!start_thread
          application   | libapp.so!init < a.Lib#init < a.Lib#<clinit>:3 < libjvm.so!InstanceKlass::initialize_impl < java.lang.Class#forName0
          jit           | libjvm.so!Arena::grow < libjvm.so!Compile::Compile < libjvm.so!CompileBroker::compiler_thread_loop
          jit           | libjvm.so!os::malloc < libjvm.so!InterpreterRuntime::frequency_counter_overflow < a.App#run:1
          gc            | libjvm.so!AllocateHeap < libjvm.so!G1ConcurrentRefineThread::run_service < libjvm.so!Thread::call_run
          gc            | libjvm.so!AllocateHeap < libjvm.so!G1CollectedHeap::attempt_allocation_slow < libjvm.so!SystemDictionary::resolve_or_fail < a.App#run:1
          class-loading | libjvm.so!AllocateHeap < libjvm.so!ClassFileParser::parse_stream < java.lang.ClassLoader#defineClass1 < a.App#run:1
          class-loading | libz.so.1!inflateInit2_ < java.util.zip.Inflater#init < java.lang.ClassLoader#loadClass:525 < a.App#run:1
          other-jvm     | libjvm.so!Thread::allocate < libjvm.so!JVM_StartThread < java.lang.Thread#start0 < a.App#run:1
          other-jvm     | libjvm.so!AllocateHeap < libjvm.so!ObjectSynchronizer::inflate < a.App#run:1
          other-jvm     | libjvm.so!AllocateHeap < libjvm.so!VMThread::run < libc.so.6!start_thread
          profiler      | libasyncProfiler.so!Symbols::parseLibraries < libasyncProfiler.so!dlopen_hook < libjvm.so!JVM_LoadLibrary < a.App#run:1
          jit           | libj9prt29.so!omrmem_allocate_memory < /opt/jdk/lib/libj9jit29.so < libj9thr29.so!thread_wrapper
          gc            | libj9prt29.so!omrmem_allocate_memory < libj9gc29.so!MM_Forge::allocate
          other-jvm     | libj9prt29.so!omrmem_allocate_memory < libj9vm29.so!allocateVMThread < a.App#run:1
          application   | libj9prt29.so!omrmem_allocate_memory < libjclse29.so!unsafeAllocateDBBMemory < jdk.internal.misc.Unsafe#allocateDBBMemory < a.App#run:1
          jit           | /opt/graal/lib/libjvmcicompiler.so < libjvm.so!JVMCIRuntime::compile_method
          profiler      | libjvm.so!AllocateHeap < libjvm.so!JfrRecorder::create < jdk.jfr.internal.JVM#createJFR
          """)
  void theStackDecides(String owner, String stack) throws IOException {
    assertThat(ownersOf(HOOK + stack)).containsExactly(owner);
  }

  @Test
  void aRenamedProfilerIsKnownByItsHook() throws IOException {
    assertThat(ownersOf("libspy.so!malloc_hook < libspy.so!CodeCache::add < a.App#run:1"))
        .containsExactly("profiler");
  }

  @ParameterizedTest
  @CsvSource({
    "steady, 3000000",
    "steady-jfrsync-25, 3000000",
    "buffers, 6553600",
    "arenas-25, 8000000"
  })
  void inRealRecordingsTheApplicationOwnsWhatWasPlantedAndNoMore(String name, long planted) {
    JsonNode first = Report.of(TestData.recording(name), "--top", 1).rows("/owners").get(0);

    assertThat(first.get("owner").asText()).isEqualTo("application");
    assertThat(first.at("/totals/unfreed/bytes").asLong()).isBetween(planted, planted + 1000);
  }

  @Test
  void whatTheProfilerNeedsForANewLibraryIsNotTheApplications() {
    Report report = Report.of(TestData.recording("brotli"));

    assertThat(report.rows("/sites/others/rows"))
        .anyMatch(site -> site.toString().contains("libasyncProfiler"));
    assertThat(report.sites()).noneMatch(site -> site.toString().contains("libasyncProfiler"));
  }

  private List<String> ownersOf(String stack) throws IOException {
    return Report.of(new Synthetic(10).keep(1, 100, stack).writeIn(scratch))
        .json()
        .get("owners")
        .findValuesAsText("owner");
  }
}
