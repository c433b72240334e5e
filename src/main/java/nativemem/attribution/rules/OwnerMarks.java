package nativemem.attribution.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of the JVM and JDK that give away why an allocation below them was made. */
public final class OwnerMarks {
  private record Rule(Owner owner, Globs names) {
    Rule(Owner owner, String names) {
      this(owner, new Globs(names));
    }
  }

  /** Strongest first: a collection that class loading sets off is still the collector's. */
  private static final List<Rule> NATIVE =
      List.of(
          new Rule(Owner.PROFILER, "Jfr*, jfr_*, JFR*, VMError::print_vm_info*, VMInfoDCmd::*"),
          new Rule(
              Owner.JIT,
              """
              CompileBroker::*, Compile::*, Compilation::*, CompilationPolicy::*, TieredThresholdPolicy::*
              C2Compiler::*, Compiler::*, CompilerThread::*, CompileTask::*, JVMCI*, ciEnv::*, nmethod::*
              NMethodSweeper::*, CodeCache::*, Deoptimization::*, DeoptimizationBlob, UncommonTrapBlob
              InterpreterRuntime::frequency_counter_overflow*, SharedRuntime::OSR_migration_begin
              Runtime1::counter_overflow, CompiledIC*, DependencyContext::*, MethodData::*
              """),
          new Rule(
              Owner.GC,
              """
              G1*, VM_G1*, VM_GC*, VM_GenCollect*, VM_ParallelGC*, VM_Serial*, VM_Collect*, VM_Z*, VM_Shenandoah*
              Shenandoah*, ZDriver*, ZHeap*, ZThread*, ZPage*, ZMark*, ZRelocat*, ZGeneration*, ZCollectedHeap*
              XDriver*, XHeap*, PSScavenge*, PSParallelCompact*, PSPromotion*, ParallelScavengeHeap*, SerialHeap*
              GenCollectedHeap*, DefNewGeneration*, CollectedHeap::*, ConcurrentGCThread::*, GangWorker::*
              WorkerThread::*, GCTaskThread::*, HeapRegion*, OtherRegionsTable::*, ReferenceProcessor::*
              StringDedup*, Universe::initialize_heap, JVM_GC
              """),
          new Rule(
              Owner.CLASS_LOADING,
              """
              SystemDictionary*, ClassFileParser::*, KlassFactory::*, ClassLoader::*, ClassLoaderData*
              InstanceKlass::link_*, InstanceKlass::initialize*, Verifier::*, ClassVerifier::*, Rewriter::*
              LinkResolver::*, ConstantPool::*, InterpreterRuntime::resolve_*, Modules::*, MetaspaceShared::*
              MethodHandles::resolve_MemberName, MHN_*, JVM_DefineClass*, JVM_LookupDefineClass, jvm_define_class*
              JVM_FindClass*, JVM_FindLoadedClass, jni_FindClass, jni_DefineClass, JIMAGE_*, VerifyClass*
              Java_java_lang_ClassLoader_*, Java_java_lang_Class_forName0, Java_jdk_internal_jimage_*
              """),
          new Rule(
              Owner.APPLICATION,
              """
              Unsafe_AllocateMemory*, Unsafe_ReallocateMemory*, jni_Get*ArrayElements, jni_GetString*Chars
              jni_GetStringCritical, jni_NewGlobalRef, jni_NewWeakGlobalRef
              """));

  private static final List<Rule> JAVA =
      List.of(
          new Rule(Owner.PROFILER, "jdk.jfr.internal.*"),
          new Rule(Owner.JIT, "jdk.vm.ci.*, jdk.graal.compiler.*, org.graalvm.compiler.*"),
          new Rule(
              Owner.CLASS_LOADING,
              """
              *ClassLoader.loadClass, java.lang.ClassLoader.defineClass*, java.lang.Class.forName0
              java.lang.invoke.MethodHandleNatives.*, sun.launcher.LauncherHelper.checkAndLoadMain
              java.net.URLClassLoader.findClass, java.net.URLClassLoader.defineClass
              """),
          new Rule(
              Owner.APPLICATION,
              """
              jdk.internal.misc.Unsafe.allocateMemory0, jdk.internal.misc.Unsafe.reallocateMemory0
              sun.misc.Unsafe.allocateMemory, sun.misc.Unsafe.reallocateMemory, jdk.internal.misc.Unsafe.*allocateDBBMemory*
              """),
          new Rule(Owner.OTHER_JVM, "java.lang.Thread.start0, java.lang.Thread.setNativeName"));

  /** JVMs other than HotSpot keep these in libraries of their own, often without symbols. */
  private static final List<Rule> LIBRARIES =
      List.of(
          new Rule(Owner.JIT, "libj9jit*, libjvmcicompiler*, libgraal*"),
          new Rule(Owner.GC, "libj9gc*"));

  private OwnerMarks() {}

  public static @Nullable Owner ofLibrary(String library) {
    return first(LIBRARIES, library);
  }

  public static @Nullable Owner of(String qualifiedName, boolean java) {
    return first(java ? JAVA : NATIVE, qualifiedName);
  }

  private static @Nullable Owner first(List<Rule> rules, String name) {
    for (Rule rule : rules) {
      if (rule.names.matches(name)) {
        return rule.owner;
      }
    }
    return null;
  }

  /** Of two marks on one stack, the one that decides. */
  public static @Nullable Owner stronger(@Nullable Owner first, @Nullable Owner second) {
    for (int i = 0; first != null && second != null && first != second && i < NATIVE.size(); i++) {
      Owner owner = NATIVE.get(i).owner;
      if (owner == first || owner == second) {
        return owner;
      }
    }
    return first != null ? first : second;
  }
}
