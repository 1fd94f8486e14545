// Every feature of the C++ header. A test that sees something wrong fails itself.
#include <algorithm>
#include <array>
#include <atomic>
#include <bench/bench.hpp>
#include <map>
#include <numeric>
#include <stdexcept>
#include <vector>

BENCH(facts) {
  static int entries = 0;
  ++entries;
  run.bytes(8);
  run.items(2U);
  std::uint64_t passes = 0;
  for (auto _ : run) bench::keep(++passes);
  if (passes != run.iterations()) return run.fail("miscounted");
  run.counter("entries", entries);
  run.per_iteration("thrice", 3 * passes);
  run.per_second("passes", passes);
  run.label("a label");
}

BENCH_VALUES(value, number, 1, 1 << 10) {
  for (auto _ : run) bench::keep(number);
  run.counter("number", number);
}

BENCH_VALUES(word, text, "ab", "c") {
  for (auto _ : run) bench::keep(text);
  run.label(text);
}

BENCH_TYPES(type, Type, char, std::array<char, 1 << 4>) {
  for (auto _ : run) bench::keep(Type{});
  run.counter("size", sizeof(Type));
}

BENCH_THREADS(threads, 1, 3) {
  for (auto _ : run) bench::clobber();
  run.counter("indices", 1U << run.thread_index());
  run.counter("count", run.thread_index() == 0 ? run.thread_count() : 0);
}

BENCH_MANUAL_TIME(manual) {
  for (auto _ : run) run.add_time(std::chrono::microseconds(250));
}

BENCH(fresh) {
  const auto shuffled = [](bench::Random& random) {
    std::vector<int> numbers(64);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::shuffle(numbers.begin(), numbers.end(), random);
    return numbers;
  };
  for (auto& numbers : run.fresh(shuffled)) {
    if (std::is_sorted(numbers.begin(), numbers.end())) return run.fail("an input came twice");
    std::sort(numbers.begin(), numbers.end());
  }
}

BENCH(pauses) {
  for (auto _ : run) {
    run.pause();
    bench::keep(run.random()() + run.seed());
    run.resume();
  }
}

BENCH(skips) { run.skip("not here"); }

BENCH(bad_throws) {
  for (auto _ : run) throw std::runtime_error("oops");
}

BENCH(bad_loops_twice) {
  for (auto _ : run) bench::clobber();
  for (auto _ : run) bench::clobber();
}
