/* Pins the 64-bit ABI, so that a plugin that is already built keeps working. It is C and C++. */
#include <assert.h>
#include <bench/plugin.h>

#define AT(type, member, offset) static_assert(offsetof(type, member) == (offset), #member " moved")

#if UINTPTR_MAX == UINT64_MAX
AT(bench_run, size, 0);
AT(bench_run, context, 8);
AT(bench_run, seed, 16);
AT(bench_run, thread_index, 24);
AT(bench_run, thread_count, 28);
AT(bench_run, next, 32);
AT(bench_run, ceiling, 40);
AT(bench_run, overshoot, 48);
AT(bench_run, pause, 56);
AT(bench_run, resume, 64);
AT(bench_run, add_time, 72);
AT(bench_run, counter, 80);
AT(bench_run, label, 88);
AT(bench_run, skip, 96);
AT(bench_run, fail, 104);
static_assert(sizeof(bench_run) == 112, "bench_run grew: raise BENCH_ABI_VERSION");

AT(bench_test, size, 0);
AT(bench_test, name, 8);
AT(bench_test, function, 16);
AT(bench_test, data, 24);
AT(bench_test, max_iterations, 32);
AT(bench_test, flags, 40);
AT(bench_test, threads, 44);
static_assert(sizeof(bench_test) == 48, "bench_test grew: raise BENCH_ABI_VERSION");

AT(bench_host, size, 0);
AT(bench_host, context, 8);
AT(bench_host, abi_version, 16);
AT(bench_host, argc, 20);
AT(bench_host, argv, 24);
AT(bench_host, require, 32);
AT(bench_host, add_test, 40);
AT(bench_host, serve, 48);
AT(bench_host, fail, 56);
static_assert(sizeof(bench_host) == 64, "bench_host grew: raise BENCH_ABI_VERSION");
#endif

static_assert(BENCH_COUNTER_RATE == 1, "a flag changed");
static_assert(BENCH_COUNTER_PER_ITERATION == 2, "a flag changed");
static_assert(BENCH_COUNTER_INVERT == 4, "a flag changed");
static_assert(BENCH_TEST_MANUAL_TIME == 1, "a flag changed");
static_assert(BENCH_TEST_UNOPTIMISED == 2, "a flag changed");

static void sum(const bench_run* run, void* data) {
  uint64_t total = 0;
  (void)data;
  for (uint64_t n; (n = bench_next(run)) != 0;) {
    while (n--) {
      ++total;
      BENCH_KEEP(total);
    }
  }
  bench_items(run, (double)total);
}

BENCH_PLUGIN(host) { bench_add(host, "sum", sum, NULL); }
