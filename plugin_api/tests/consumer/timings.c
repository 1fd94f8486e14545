#include <bench/plugin.h>

void work(uint64_t steps);

BENCH_EXPORT void bench_little(uint64_t iterations) { work(iterations); }
BENCH_EXPORT void bench_much(uint64_t iterations) { work(100 * iterations); }
