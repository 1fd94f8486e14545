// Google Benchmark's `State`, over the ABI's pull loop.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "../detail/loop.hpp"
#include "counter.hpp"

namespace benchmark {

using IterationCount = std::int64_t;
using ComplexityN = std::int64_t;

namespace internal {

// Stands for a number, and asks the host only when it is read: a test that has asked must repeat
// its setup whenever the host needs more iterations.
class MaxIterations {
 public:
  explicit MaxIterations(const benchplugin::Loop& loop) : loop_(loop) {}
  MaxIterations(const MaxIterations&) = default;
  // Not trivial, so that passing it to printf does not compile with Clang.
  ~MaxIterations() {}

  operator IterationCount() const {
    const benchplugin_run& run = loop_.abi();
    return static_cast<IterationCount>(loop_.finished() ? loop_.iterations()
                                                        : run.ceiling(run.context));
  }

 private:
  const benchplugin::Loop& loop_;
};

}  // namespace internal

inline Counter::Counter(const internal::MaxIterations& count)
    : Counter(static_cast<double>(IterationCount{count})) {}

class State {
  benchplugin::Loop loop_;

 public:
  using StateIterator = benchplugin::Loop::Iterator;

  State(const benchplugin_run& run, const std::string& name,
        const std::vector<std::int64_t>& arguments, bool manual_time)
      : loop_(run),
        max_iterations(loop_),
        name_(name),
        arguments_(arguments),
        manual_time_(manual_time) {}

  BENCH_DETAIL_INLINE StateIterator begin() { return StateIterator(loop_); }
  BENCH_DETAIL_INLINE StateIterator end() { return {}; }
  BENCH_DETAIL_INLINE bool KeepRunning() { return loop_.take(1); }
  BENCH_DETAIL_INLINE bool KeepRunningBatch(IterationCount count) {
    assert(count > 0);
    return loop_.take(static_cast<std::uint64_t>(count));
  }
  IterationCount iterations() const { return static_cast<IterationCount>(loop_.iterations()); }

  // Timed loops call this, so it is checked only where the original checks it.
  BENCH_DETAIL_INLINE std::int64_t range(std::size_t index = 0) const {
    assert(index < arguments_.size());
    return arguments_[index];
  }
  std::int64_t range_x() const { return range(0); }
  std::int64_t range_y() const { return range(1); }
  std::size_t range_size() const { return arguments_.size(); }

  std::string name() const { return name_; }
  int threads() const { return static_cast<int>(loop_.abi().thread_count); }
  int thread_index() const { return static_cast<int>(loop_.abi().thread_index); }

  void PauseTiming() { loop_.pause(); }
  void ResumeTiming() { loop_.resume(); }
  void SetIterationTime(double seconds) {
    if (manual_time_) loop_.abi().add_time(loop_.abi().context, seconds);
  }

  void SkipWithMessage(const std::string& message) { loop_.skip(message.c_str()); }
  void SkipWithError(const std::string& message) {
    error_occurred_ = true;
    loop_.fail(message.c_str());
  }
  bool skipped() const { return loop_.stopped(); }
  bool error_occurred() const { return error_occurred_; }

  void SetBytesProcessed(std::int64_t total) { set_rate("bytes_per_second", total); }
  void SetItemsProcessed(std::int64_t total) { set_rate("items_per_second", total); }
  std::int64_t bytes_processed() const { return total_of("bytes_per_second"); }
  std::int64_t items_processed() const { return total_of("items_per_second"); }
  void SetLabel(const std::string& text) { loop_.abi().label(loop_.abi().context, text.c_str()); }

  void SetComplexityN(ComplexityN n) { complexity_n_ = n; }
  ComplexityN complexity_length_n() const { return complexity_n_; }

  const benchplugin::Loop& bench_loop() const { return loop_; }

  const internal::MaxIterations max_iterations;
  UserCounters counters;

 private:
  void set_rate(const char* counter, std::int64_t total) {
    counters[counter] = Counter(static_cast<double>(total), Counter::kIsRate);
  }

  std::int64_t total_of(const char* counter) const {
    const auto found = counters.find(counter);
    return found != counters.end() ? static_cast<std::int64_t>(found->second.value) : 0;
  }

  const std::string& name_;
  const std::vector<std::int64_t> arguments_;
  const bool manual_time_;
  bool error_occurred_ = false;
  ComplexityN complexity_n_ = 0;
};

// Nothing is timed for as long as it lives.
class ScopedPauseTiming {
 public:
  explicit ScopedPauseTiming(State& state) : state_(state) { state_.PauseTiming(); }
  ~ScopedPauseTiming() { state_.ResumeTiming(); }
  ScopedPauseTiming(const ScopedPauseTiming&) = delete;
  ScopedPauseTiming& operator=(const ScopedPauseTiming&) = delete;

 private:
  State& state_;
};

}  // namespace benchmark
