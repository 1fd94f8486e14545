// What a test sees as `run`.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "detail/loop.hpp"
#include "fresh.hpp"

namespace bench {

// One thread's entry into one test.
class Run {
 public:
  explicit Run(const benchplugin_run& run) : loop_(run), random_(run.seed + run.thread_index) {}

  // `for (auto _ : run)` is the timed loop. What precedes and follows it is not timed.
  BENCH_DETAIL_INLINE benchplugin::Loop::Iterator begin() {
    return benchplugin::Loop::Iterator(loop_);
  }
  BENCH_DETAIL_INLINE benchplugin::Loop::Iterator end() { return {}; }

  // `for (auto& input : run.fresh(make))` is the timed loop for code that uses up its input.
  // `make(Random&)` returns one input. Up to `batch` are made, and later destroyed, untimed.
  template <class Make>
  Fresh<Make> fresh(Make make, std::size_t batch = 32) {
    return {loop_, random_, std::move(make), batch};
  }

  // Both differ from sample to sample, and are the same on all sides of a comparison. Each thread
  // has a generator of its own.
  std::uint64_t seed() const { return abi().seed; }
  Random& random() { return random_; }

  unsigned thread_index() const { return abi().thread_index; }
  unsigned thread_count() const { return abi().thread_count; }

  // After the loop: how many passes this thread made, warm-up included.
  std::uint64_t iterations() const { return loop_.iterations(); }

  // What lies between the two is not timed.
  void pause() { loop_.pause(); }
  void resume() { loop_.resume(); }

  // In a test with manual time: what this iteration took.
  void add_time(std::chrono::duration<double> time) { abi().add_time(abi().context, time.count()); }

  // Throughput: what one pass handles.
  template <class Number>
  void bytes(Number per_iteration) {
    bytes_ = static_cast<double>(per_iteration);
  }
  template <class Number>
  void items(Number per_iteration) {
    items_ = static_cast<double>(per_iteration);
  }

  // Counters, set after the loop. The threads' values are added up. The first is shown as it is;
  // the others take a total over the whole loop.
  template <class Number>
  void counter(const std::string& name, Number value) {
    set_counter(name, static_cast<double>(value), 0);
  }
  template <class Number>
  void per_iteration(const std::string& name, Number total) {
    set_counter(name, static_cast<double>(total), BENCH_COUNTER_PER_ITERATION);
  }
  template <class Number>
  void per_second(const std::string& name, Number total) {
    set_counter(name, static_cast<double>(total), BENCH_COUNTER_RATE);
  }

  void label(const std::string& text) { abi().label(abi().context, text.c_str()); }

  // The test does not apply here, or went wrong. Return after either.
  void skip(const std::string& message) { loop_.skip(message.c_str()); }
  void fail(const std::string& message) { loop_.fail(message.c_str()); }

  // The `function` of a benchplugin_test whose `data` is a Body.
  template <class Body>
  static void enter(const benchplugin_run* abi, void* body) {
    benchplugin::guarded(*abi, [&] {
      Run run(*abi);
      (*static_cast<Body*>(body))(run);
      const auto passes = static_cast<double>(run.iterations());
      if (run.bytes_ != 0) benchplugin_bytes(abi, run.bytes_ * passes);
      if (run.items_ != 0) benchplugin_items(abi, run.items_ * passes);
    });
  }

 private:
  const benchplugin_run& abi() const { return loop_.abi(); }

  void set_counter(const std::string& name, double value, std::uint32_t flags) {
    abi().counter(abi().context, name.c_str(), value, flags);
  }

  benchplugin::Loop loop_;
  Random random_;
  double bytes_ = 0;
  double items_ = 0;
};

}  // namespace bench
