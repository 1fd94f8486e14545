// A memcpy between two vectors, whose speed depends on where the heap puts them.
#include <bench/bench.hpp>
#include <cstring>
#include <vector>

BENCH_VALUES(copy, size, 16, 64, 100, 256, 1000) {
  const std::vector<char> from(static_cast<std::size_t>(size), 1);
  std::vector<char> to(from.size());
  for (auto _ : run) {
    std::memcpy(to.data(), from.data(), from.size());
    bench::clobber();
  }
}
