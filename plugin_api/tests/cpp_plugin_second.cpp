// A second source file of the same plugin, which also has a plain function.
#include <bench/bench.hpp>

BENCH_REGISTER {
  for (const double share : {0.5, 2.0}) {
    bench::add("added/" + std::to_string(share).substr(0, 3), [share](bench::Run& run) {
      for (auto _ : run) bench::keep(share);
    });
  }
}

BENCH_EXPORT void bench_plain(std::uint64_t iterations) {
  while (iterations-- != 0) bench::clobber();
}
