// The C++ header: a sweep over sizes, with a new input for each iteration.
#include <algorithm>
#include <bench/bench.hpp>
#include <vector>

namespace {

auto random_numbers(std::size_t size) {
  return [size](bench::Random& random) {
    std::vector<std::uint64_t> numbers(size);
    for (auto& number : numbers) number = random();
    return numbers;
  };
}

}  // namespace

BENCH_VALUES(sort, size, 32U, 256U, 2048U, 16384U) {
  run.items(size);
  for (auto& numbers : run.fresh(random_numbers(size))) std::sort(numbers.begin(), numbers.end());
}

BENCH_VALUES(stable_sort, size, 32U, 256U, 2048U, 16384U) {
  run.items(size);
  for (auto& numbers : run.fresh(random_numbers(size))) {
    std::stable_sort(numbers.begin(), numbers.end());
  }
}
