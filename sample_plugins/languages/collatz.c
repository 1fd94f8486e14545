/* Counts the Collatz steps from 27 down to 1. The C header gives setup, checks and a barrier. */
#include <bench/plugin.h>

static uint64_t steps_from(uint64_t n) {
  uint64_t steps = 0;
  for (; n != 1; ++steps) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
  return steps;
}

static void collatz(const benchplugin_run* run, void* data) {
  (void)data;
  uint64_t start = 27;
  uint64_t steps = 0;
  for (uint64_t n; (n = benchplugin_next(run)) != 0;) {
    while (n--) {
      BENCH_KEEP(start);
      steps = steps_from(start);
      BENCH_KEEP(steps);
    }
  }
  if (steps != 111) benchplugin_fail(run, "wrong answer");
}

BENCH_PLUGIN(host) { benchplugin_add(host, "collatz", collatz, NULL); }
