// Four sweeps whose complexity classes are known, to try the classification on real times.
#include <algorithm>
#include <bench/bench.hpp>
#include <cstddef>
#include <numeric>
#include <vector>

namespace {

std::vector<std::size_t> ascending(std::size_t size) {
  std::vector<std::size_t> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

BENCH_VALUES(linear_search, size, 16U, 64U, 256U, 1024U, 4096U, 16384U) {
  const auto numbers = ascending(size);
  for (auto _ : run) bench::keep(std::find(numbers.begin(), numbers.end(), run.random()() % size));
}

BENCH_VALUES(binary_search, size, 16U, 64U, 256U, 1024U, 4096U, 16384U) {
  const auto numbers = ascending(size);
  for (auto _ : run) {
    bench::keep(std::lower_bound(numbers.begin(), numbers.end(), run.random()() % size));
  }
}

BENCH_VALUES(sort, size, 16U, 64U, 256U, 1024U, 4096U, 16384U) {
  auto numbers = ascending(size);
  for (auto _ : run) {
    std::generate(numbers.begin(), numbers.end(), [&] { return run.random()(); });
    std::sort(numbers.begin(), numbers.end());
    bench::keep(numbers);
  }
}

BENCH_VALUES(double_loop, size, 16U, 64U, 256U, 1024U, 4096U) {
  const auto numbers = ascending(size);
  for (auto _ : run) {
    for (const std::size_t a : numbers) {
      for (const std::size_t b : numbers) bench::keep(a ^ b);
    }
  }
}
