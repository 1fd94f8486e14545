/* Pins the 64-bit ABI, so that a plugin that is already built keeps working. It is C and C++. */
#include <assert.h>
#include <bench/plugin.h>

#define AT(type, member, offset) static_assert(offsetof(type, member) == (offset), #member " moved")

#if UINTPTR_MAX == UINT64_MAX
AT(benchplugin_run, size, 0);
AT(benchplugin_run, context, 8);
AT(benchplugin_run, seed, 16);
AT(benchplugin_run, thread_index, 24);
AT(benchplugin_run, thread_count, 28);
AT(benchplugin_run, next, 32);
AT(benchplugin_run, ceiling, 40);
AT(benchplugin_run, overshoot, 48);
AT(benchplugin_run, pause, 56);
AT(benchplugin_run, resume, 64);
AT(benchplugin_run, add_time, 72);
AT(benchplugin_run, counter, 80);
AT(benchplugin_run, label, 88);
AT(benchplugin_run, skip, 96);
AT(benchplugin_run, fail, 104);
static_assert(sizeof(benchplugin_run) == 112, "benchplugin_run grew: raise BENCH_ABI_VERSION");

AT(benchplugin_test, size, 0);
AT(benchplugin_test, name, 8);
AT(benchplugin_test, function, 16);
AT(benchplugin_test, data, 24);
AT(benchplugin_test, iterations_per_entry, 32);
AT(benchplugin_test, flags, 40);
AT(benchplugin_test, threads, 44);
static_assert(sizeof(benchplugin_test) == 48, "benchplugin_test grew: raise BENCH_ABI_VERSION");

AT(benchplugin_host, size, 0);
AT(benchplugin_host, context, 8);
AT(benchplugin_host, abi_version, 16);
AT(benchplugin_host, argc, 20);
AT(benchplugin_host, argv, 24);
AT(benchplugin_host, require, 32);
AT(benchplugin_host, add_test, 40);
AT(benchplugin_host, serve, 48);
AT(benchplugin_host, fail, 56);
static_assert(sizeof(benchplugin_host) == 64, "benchplugin_host grew: raise BENCH_ABI_VERSION");
#endif

static_assert(BENCH_COUNTER_RATE == 1, "a flag changed");
static_assert(BENCH_COUNTER_PER_ITERATION == 2, "a flag changed");
static_assert(BENCH_COUNTER_INVERT == 4, "a flag changed");
static_assert(BENCH_TEST_MANUAL_TIME == 1, "a flag changed");
static_assert(BENCH_TEST_UNOPTIMISED == 2, "a flag changed");

static void sum(const benchplugin_run* run, void* data) {
  uint64_t total = 0;
  (void)data;
  for (uint64_t n; (n = benchplugin_next(run)) != 0;) {
    while (n--) {
      ++total;
      BENCH_KEEP(total);
    }
  }
  benchplugin_items(run, (double)total);
}

BENCH_PLUGIN(host) { benchplugin_add(host, "sum", sum, NULL); }
