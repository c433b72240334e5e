package nativemem.attribution.rules;

/** What a function's presence on a stack says about where an allocation comes from. */
public enum Role {
  /** The profiler's stand-in for malloc. */
  HOOK(
      """
      malloc_hook*, calloc_hook*, realloc_hook*, posix_memalign_hook*, aligned_alloc_hook*
      """),
  /** The profiler's code, but only passing on a call that the program made. */
  PASS_THROUGH(
      """
      thread_start_wrapper, dlopen_hook*, Profiler::dlopen_hook, pthread_create_hook, pthread_exit_hook
      pthread_setspecific_hook, VM::RedefineClassesHook, VM::RetransformClassesHook
      """),
  /** Allocates only on its caller's behalf, so the caller is charged. */
  WRAPPER(
      """
      malloc, calloc, realloc, reallocarray, posix_memalign, aligned_alloc, memalign, valloc
      __libc_malloc, __libc_calloc, __libc_realloc, __libc_reallocarray, xmalloc, xcalloc, xrealloc
      strdup, strndup, __strdup, __strndup, __GI___strdup, __GI___strndup, *operator new*
      __gnu_cxx::new_allocator*::allocate, std::__new_allocator*::allocate, std::allocator*::allocate
      __rust_alloc*, __rust_realloc, __rdl_alloc*, __rdl_realloc, alloc::raw_vec::*, zcalloc
      os::malloc, os::realloc, os::strdup*, AllocateHeap, ReallocateHeap, resource_allocate_bytes
      ChunkPool::allocate*, Arena::grow, Arena::Arealloc, Arena::Amalloc*, GrowableArrayCHeapAllocator::allocate
      Unsafe_AllocateMemory*, Unsafe_ReallocateMemory*
      jdk.internal.misc.Unsafe.allocateMemory*, jdk.internal.misc.Unsafe.reallocateMemory*
      sun.misc.Unsafe.allocateMemory, sun.misc.Unsafe.reallocateMemory
      jdk.internal.foreign.SegmentFactories.allocateMemoryWrapper, GrowableArrayWithAllocator*::grow
      GrowableArrayWithAllocator*::expand_to, CRYPTO_malloc, CRYPTO_zalloc, CRYPTO_realloc, CRYPTO_clear_realloc
      CRYPTO_strdup, CRYPTO_memdup, OPENSSL_malloc, OPENSSL_zalloc, OPENSSL_calloc, OPENSSL_realloc
      g_malloc*, g_realloc*, av_malloc*, av_realloc*, ZSTD_customMalloc, ZSTD_customCalloc
      sqlite3MemMalloc, sqlite3MemRealloc, sqlite3Malloc*, sqlite3Realloc, sqlite3_malloc*, sqlite3_realloc*
      sqlite3DbMalloc*, dbMallocRawFinish, omrmem_allocate_memory*, j9mem_allocate_memory*
      """),
  /** Where threads begin. A stack at the depth limit that ends anywhere else was cut. */
  ROOT(
      """
      *.main, main, _start, start, clone, clone3, __clone, __clone3, __GI___clone*, start_thread, thread_start
      java.lang.Thread.run, java.util.concurrent.ForkJoinWorkerThread.run, jdk.internal.vm.Continuation.enter*
      """),
  STARTS_THREAD("java.lang.Thread.start0, java.lang.Thread.startImpl"),
  MAKES_CLASS_LOADER("ClassLoaderDataGraph::add*, ClassLoaderData::ClassLoaderData"),
  /** Fills a table that all class loaders share, and so does not go when one of them does. */
  SHARED_TABLE("SymbolTable::*, StringTable::*, OopStorage::*, metaspace::*"),
  /** Makes threads or class loaders that the JDK bounds by itself. */
  JDK_HOUSEKEEPING(
      """
      java.util.concurrent.ForkJoinPool.createWorker, java.lang.ClassLoader.defineClass0, *.defineAnonymousClass*
      jdk.internal.reflect.ClassDefiner.*, sun.reflect.ClassDefiner.*, java.lang.ApplicationShutdownHooks.runHooks
      """),
  ORDINARY("");

  private static final Role[] ALL = values();

  @SuppressWarnings("ImmutableEnumChecker") // Never changed once built.
  private final Globs names;

  Role(String names) {
    this.names = new Globs(names);
  }

  public static Role of(String qualifiedName) {
    for (Role role : ALL) {
      if (role.names.matches(qualifiedName)) {
        return role;
      }
    }
    return ORDINARY;
  }
}
