// The registered Google Benchmark families, and how they become the plugin's tests.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "instance.hpp"

namespace benchmark {
namespace internal {

// It is never destroyed, as a fixture's destructor may need what has gone by then.
BENCH_DETAIL_HIDDEN inline std::vector<std::unique_ptr<Benchmark>>& families() {
  static auto& all = *new std::vector<std::unique_ptr<Benchmark>>;
  return all;
}

inline Benchmark* RegisterBenchmarkInternal(std::unique_ptr<Benchmark> family) {
  return families().emplace_back(std::move(family)).get();
}

inline Benchmark* RegisterBenchmarkInternal(Benchmark* family) {
  return RegisterBenchmarkInternal(std::unique_ptr<Benchmark>(family));
}

// Hands every test to the host, and returns how many there are.
BENCH_DETAIL_HIDDEN inline std::size_t add_tests() {
  static std::deque<Instance> instances;
  static const std::vector<Arguments> no_arguments(1);
  const Arguments no_thread_count{0};
  std::unordered_map<std::string, int> uses;
  for (const auto& family : families()) {
    const Settings& settings = family->bench_settings();
    if (settings.name.rfind("DISABLED_", 0) == 0) continue;
    const auto& counts = settings.thread_counts.empty() ? no_thread_count : settings.thread_counts;
    for (const Arguments& row : settings.rows.empty() ? no_arguments : settings.rows) {
      for (const std::int64_t threads : counts) {
        // The original lets tests share a name; the ABI does not.
        std::string name = instance_name(settings, row, threads);
        if (const int use = ++uses[name]; use > 1) name += '#' + std::to_string(use);
        benchplugin::add_test(
            name, Instance::enter, &instances.emplace_back(Instance{family.get(), &row}),
            (settings.manual_time ? BENCH_TEST_MANUAL_TIME : 0) | BENCH_BUILD_FLAGS,
            static_cast<std::uint32_t>(threads), static_cast<std::uint64_t>(settings.iterations));
      }
    }
  }
  return instances.size();
}

}  // namespace internal

inline Benchmark* RegisterBenchmark(const std::string& name, internal::Function* body) {
  return internal::RegisterBenchmarkInternal(new internal::FunctionBenchmark(name, body));
}

// The arguments are copied, and passed after the State.
template <class Body, class... Values>
Benchmark* RegisterBenchmark(const std::string& name, Body body, Values... values) {
  auto bound = [body = std::move(body), values...](State& state) mutable {
    body(state, values...);
  };
  return internal::RegisterBenchmarkInternal(
      new internal::CallableBenchmark<decltype(bound)>(name, std::move(bound)));
}

inline void ClearRegisteredBenchmarks() { internal::families().clear(); }

}  // namespace benchmark
