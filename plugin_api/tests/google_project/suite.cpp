#include <benchmark/benchmark.h>

int read_answer();

static void BM_Answer(benchmark::State& state) {
  for (auto _ : state) benchmark::DoNotOptimize(read_answer());
}
BENCHMARK(BM_Answer)->Arg(1);
