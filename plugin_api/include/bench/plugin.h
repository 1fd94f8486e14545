/* The plugin ABI of `bench`. This header is its specification, and depends on nothing.
 *
 * A plugin is a shared library that offers tests in either of two ways, or in both:
 *
 * 1. With no header: each exported `void bench_NAME(uint64_t iterations)` is a test called NAME.
 *    The whole call is timed.
 * 2. Through one exported entry function, which registers tests that pull their counts:
 *
 *      static void sum(const benchplugin_run* run, void* data) {
 *        ... setup, untimed ...
 *        for (uint64_t n; (n = benchplugin_next(run)) != 0;)
 *          while (n--) { ... BENCH_KEEP(result); }
 *        ... teardown, untimed ...
 *      }
 *      BENCH_PLUGIN(host) { benchplugin_add(host, "sum", sum, NULL); }
 *
 * Rules for everything below:
 * - A plugin is loaded in many short-lived worker processes. Each runs one test at most, and never
 *   unloads the plugin.
 * - Every `bench_` name is left to tests; this header's own begin with `benchplugin_` or `BENCH_`.
 * - A struct begins with its size and only ever grows at its end. Members that lie past `size`
 *   count as zero. A flag that the host does not know is an error.
 * - Strings are UTF-8 and end in NUL. The host copies what it keeps before the call returns.
 * - Each host function takes the `context` of the struct that it came from.
 * - No exception, panic or longjmp may leave a plugin's function: catch it and call `fail`.
 */
#ifndef BENCH_PLUGIN_H
#define BENCH_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

/* Goes up by one when a struct grows or a flag is added. */
#define BENCH_ABI_VERSION 1u

#ifdef __cplusplus
extern "C" {
#endif

/* Flags of a counter. With none, the value is shown as it is. */
#define BENCH_COUNTER_RATE 1u          /* a total over all iterations; shown per second */
#define BENCH_COUNTER_PER_ITERATION 2u /* a total over all iterations; shown per iteration */
#define BENCH_COUNTER_INVERT 4u        /* shown as 1 / x, after the other flags */

/* One thread's entry into one test. The host owns it. It is valid until the test function returns,
 * and its functions are called only on the thread that received it. */
typedef struct benchplugin_run {
  uint64_t size;
  void* context;
  /* Differs from sample to sample, and is the same on all sides of a comparison. */
  uint64_t seed;
  uint32_t thread_index;
  uint32_t thread_count;

  /* Stops the clock, waits for the host, starts the clock, and returns the number of iterations to
   * make now. 0 means: tear down and return. Call it until it returns 0, unless the test skips or
   * fails. All of a test's threads meet here, and each receives the whole count. */
  uint64_t (*next)(void* context);

  /* For tests that size their data by the count; call it during setup. Returns a bound on the sum
   * of the counts in this entry. Asking makes it binding: when the host needs more, it ends the
   * entry and enters the test again. A test that never asks is entered once a worker. */
  uint64_t (*ceiling)(void* context);

  /* The test made `iterations` more than the last count, to complete a batch. Call before `next`.
   */
  void (*overshoot)(void* context, uint64_t iterations);

  /* What lies between the two is not timed. A second pause before the resume fails the test.
   * `next` also ends a pause. */
  void (*pause)(void* context);
  void (*resume)(void* context);

  /* Adds to the time of the current count. A test fails unless it both has BENCH_TEST_MANUAL_TIME
   * and calls this, or does neither. */
  void (*add_time)(void* context, double seconds);

  /* Sets a counter; call it during teardown. A total covers every iteration of this entry, warm-up
   * included. The host adds up the threads' values. The rates "bytes_per_second" and
   * "items_per_second" are the test's throughput. */
  void (*counter)(void* context, const char* name, double value, uint32_t flags);

  /* Free text, shown beside the result. */
  void (*label)(void* context, const char* text);

  /* The test does not apply here, or went wrong. It has no result, and `next` returns 0 from now
   * on, on every thread. The first message stands. */
  void (*skip)(void* context, const char* message);
  void (*fail)(void* context, const char* message);
} benchplugin_run;

/* Flags of a test. */
#define BENCH_TEST_MANUAL_TIME 1u /* `add_time` replaces both clocks */
#define BENCH_TEST_UNOPTIMISED 2u /* compiled without optimisation; the report says so */

/* A test, as the plugin describes it. The host copies the struct. */
typedef struct benchplugin_test {
  uint64_t size;
  /* Not empty, and unique in the plugin. The tests of a sweep are called "family/VALUE". */
  const char* name;
  void (*function)(const benchplugin_run* run, void* data);
  /* The plugin's own, such as the test's parameters. It must live as long as the process. */
  void* data;
  /* If not 0, each entry makes exactly this many iterations, as one count. The host enters the test
   * as often as it needs. */
  uint64_t iterations_per_entry;
  uint32_t flags;
  /* The host enters the test on this many threads at once; 0 means 1. One iteration is then one
   * pass on every thread. Thread 0 is the one that called the entry function. */
  uint32_t threads;
} benchplugin_test;

/* The host, as the entry function sees it. It is valid as long as the process lives, and its
 * functions are called only on the thread that called the entry function. */
typedef struct benchplugin_host {
  uint64_t size;
  void* context;
  uint32_t abi_version;
  /* The plugin's path, then the arguments that the user gave after `--`, then NULL. */
  int32_t argc;
  char** argv;

  /* States the ABI version that the plugin needs; call it first. If it returns 0 the host is too
   * old and tells the user so: return without touching anything else. */
  int32_t (*require)(void* context, uint32_t abi_version);

  /* Registers a test. Tests are listed and run in this order. */
  void (*add_test)(void* context, const benchplugin_test* test);

  /* Runs the tests registered so far, and returns when the host is done with them. It is for a
   * plugin with a `main` of its own, whose locals must outlive the tests. If the entry function
   * never calls it, the host serves once that has returned. A second call does nothing. */
  void (*serve)(void* context);

  /* The plugin cannot work at all. The message is shown and no test runs. */
  void (*fail)(void* context, const char* message);
} benchplugin_host;

#if defined(_WIN32)
#define BENCH_VISIBLE __declspec(dllexport)
#else
#define BENCH_VISIBLE __attribute__((visibility("default")))
#endif

/* Exports a function under its C name, as in `BENCH_EXPORT void bench_sum(uint64_t n)`. */
#ifdef __cplusplus
#define BENCH_EXPORT extern "C" BENCH_VISIBLE
#else
#define BENCH_EXPORT BENCH_VISIBLE
#endif

/* The C++ headers bring an entry function too. An ELF linker would drop it without a word. */
#ifdef __ELF__
void benchplugin_cpp_header(void) __attribute__((weak, visibility("hidden")));
#define BENCH_DETAIL_CHECK_ENTRY(host) \
  if (benchplugin_cpp_header)          \
  (host)->fail((host)->context, "it has both BENCH_PLUGIN and a C++ header; make it two plugins")
#else
#define BENCH_DETAIL_CHECK_ENTRY(host) (void)0
#endif

/* The entry function is `void benchplugin_v1(const benchplugin_host* host)`. It is called once a
 * worker, after the plugin's constructors. This macro defines it; the body that follows registers
 * tests. */
#define BENCH_PLUGIN(host)                                                          \
  static void benchplugin_register(const benchplugin_host*);                        \
  BENCH_EXPORT void benchplugin_v1(const benchplugin_host*);                        \
  BENCH_EXPORT void benchplugin_v1(const benchplugin_host* bench_host_) {           \
    if (bench_host_->require(bench_host_->context, BENCH_ABI_VERSION) == 0) return; \
    BENCH_DETAIL_CHECK_ENTRY(bench_host_);                                          \
    benchplugin_register(bench_host_);                                              \
  }                                                                                 \
  static void benchplugin_register(const benchplugin_host*(host))

/* The flags that describe how the including file is compiled. MSVC tells only of debug builds. */
#if (defined(__GNUC__) && !defined(__OPTIMIZE__)) || (defined(_MSC_VER) && defined(_DEBUG))
#define BENCH_BUILD_FLAGS BENCH_TEST_UNOPTIMISED
#else
#define BENCH_BUILD_FLAGS 0u
#endif

static inline void benchplugin_add(const benchplugin_host* host, const char* name,
                                   void (*function)(const benchplugin_run*, void*), void* data) {
  const benchplugin_test test = {sizeof(benchplugin_test), name, function, data, 0,
                                 BENCH_BUILD_FLAGS,        1};
  host->add_test(host->context, &test);
}

static inline uint64_t benchplugin_next(const benchplugin_run* run) {
  return run->next(run->context);
}

static inline void benchplugin_skip(const benchplugin_run* run, const char* message) {
  run->skip(run->context, message);
}

static inline void benchplugin_fail(const benchplugin_run* run, const char* message) {
  run->fail(run->context, message);
}

/* Throughput, as totals over every iteration of this entry. */
static inline void benchplugin_bytes(const benchplugin_run* run, double total) {
  run->counter(run->context, "bytes_per_second", total, BENCH_COUNTER_RATE);
}

static inline void benchplugin_items(const benchplugin_run* run, double total) {
  run->counter(run->context, "items_per_second", total, BENCH_COUNTER_RATE);
}

/* The optimiser barrier. The compiler must compute `variable`, and must assume that it and all
 * memory that has escaped were read and changed. */
#if defined(__GNUC__) || defined(__clang__)
#define BENCH_KEEP(variable) __asm__ __volatile__("" : : "r"(&(variable)) : "memory")
#else
static inline void benchplugin_ignore(const volatile void* address) { (void)address; }
static inline void benchplugin_escape(const volatile void* address) {
  static void (*volatile const unknown)(const volatile void*) = benchplugin_ignore;
  unknown(address);
}
#define BENCH_KEEP(variable) benchplugin_escape(&(variable))
#endif

#ifdef __cplusplus
}
#endif

#endif
