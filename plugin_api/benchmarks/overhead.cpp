// Built against Google Benchmark and against our header, to show what each adds to a test.
#include <benchmark/benchmark.h>

#include <chrono>
#include <numeric>

namespace {

using benchmark::DoNotOptimize;
using benchmark::State;

void empty_range_for(State& state) {
  for (auto _ : state) benchmark::ClobberMemory();
}
BENCHMARK(empty_range_for);

void empty_keep_running(State& state) {
  while (state.KeepRunning()) benchmark::ClobberMemory();
}
BENCHMARK(empty_keep_running);

// A pause hides part of its own cost from the test's clock, so this reads another one around it.
void pause_and_resume(State& state) {
  constexpr int pauses = 100;
  for (auto _ : state) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < pauses; ++i) {
      state.PauseTiming();
      state.ResumeTiming();
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(time.count() / pauses);
  }
}
BENCHMARK(pause_and_resume)->UseManualTime()->Iterations(1000);

// The rest are steady tests, on which the two should agree.

// The call to the host must not push a floating-point variable out of its register.
void float_chain(State& state) {
  auto x = static_cast<double>(state.range(0));
  for (auto _ : state) x = x * 0.5 + 1;
  DoNotOptimize(x);
}
BENCHMARK(float_chain)->Arg(3);

void integer_chain(State& state) {
  std::uint64_t x = 1;
  for (auto _ : state) {
    for (int i = 0; i < state.range(0); ++i) x = (x ^ (x >> 31)) * 0x9e3779b97f4a7c15;
    DoNotOptimize(x);
  }
}
BENCHMARK(integer_chain)->Arg(1)->Arg(1000);

void float_sum(State& state) {
  std::vector<double> values(1024, 1.5);
  DoNotOptimize(values.data());
  for (auto _ : state) DoNotOptimize(std::accumulate(values.begin(), values.end(), 0.0));
}
BENCHMARK(float_sum);

}  // namespace

BENCHMARK_MAIN();
