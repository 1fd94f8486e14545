#include <benchmark/benchmark.h>

// A suite may use this name.
static void bench(benchmark::State& state) {
  for (auto _ : state) benchmark::ClobberMemory();
}

int main() {
  benchmark::RegisterBenchmark("from_main", bench);
  benchmark::RunSpecifiedBenchmarks(nullptr);
}
