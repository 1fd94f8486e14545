// Google Benchmark's counters, and what they mean in the ABI.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "../plugin.h"

namespace benchmark {

namespace internal {
class MaxIterations;
}

class Counter {
 public:
  enum Flags : std::uint32_t {
    kDefaults = 0,
    kIsRate = 1,
    kAvgThreads = 2,
    kIsIterationInvariant = 4,
    kAvgIterations = 8,
    kInvert = 0x80000000,
    kAvgThreadsRate = kAvgThreads | kIsRate,
    kIsIterationInvariantRate = kIsIterationInvariant | kIsRate,
    kAvgIterationsRate = kAvgIterations | kIsRate,
  };
  enum OneK { kIs1000 = 1000, kIs1024 = 1024 };

  Counter(double initial = 0, Flags meaning = kDefaults, OneK thousand = kIs1000)
      : value(initial), flags(meaning), oneK(thousand) {}
  Counter(const internal::MaxIterations& count);

  operator const double&() const { return value; }
  operator double&() { return value; }

  double value;
  Flags flags;
  OneK oneK;
};

constexpr Counter::Flags operator|(Counter::Flags a, Counter::Flags b) {
  return static_cast<Counter::Flags>(std::uint32_t{a} | std::uint32_t{b});
}

using UserCounters = std::map<std::string, Counter>;

namespace internal {

// The original counts each thread's pass as an iteration; the ABI counts one for all of them.
inline void send_counter(const benchplugin_run& run, const std::string& name,
                         const Counter& counter, std::uint64_t passes) {
  const auto has = [&](Counter::Flags flag) { return (counter.flags & flag) != 0; };
  const double threads = run.thread_count;
  double value = counter.value;
  if (has(Counter::kAvgThreads)) value /= threads;
  if (has(Counter::kIsIterationInvariant)) value *= static_cast<double>(passes) * threads;
  if (has(Counter::kAvgIterations)) value /= threads;
  std::uint32_t flags = has(Counter::kInvert) ? BENCH_COUNTER_INVERT : 0;
  if (has(Counter::kIsRate)) {
    flags |= BENCH_COUNTER_RATE;
    if (has(Counter::kAvgIterations)) value /= static_cast<double>(passes);
  } else if (has(Counter::kAvgIterations)) {
    flags |= BENCH_COUNTER_PER_ITERATION;
  }
  run.counter(run.context, name.c_str(), value, flags);
}

}  // namespace internal
}  // namespace benchmark
