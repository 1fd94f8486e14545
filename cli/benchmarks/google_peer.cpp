// google_peer PLUGIN TEST [FLAG...]: times a header-free test with Google Benchmark.
#include <benchmark/benchmark.h>

#include "load_test.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc != 3) return EXIT_FAILURE;
  const TestFunction test = load_test(argv[1], argv[2]);
  test(1);
  benchmark::RegisterBenchmark(argv[2], [test](benchmark::State& state) {
    while (state.KeepRunningBatch(state.max_iterations)) {
      test(static_cast<std::uint64_t>(state.max_iterations));
    }
  });
  benchmark::RunSpecifiedBenchmarks();
}
