// The ABI's pull loop, dressed as one long loop. Both C++ interfaces are built on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include "../plugin.h"
#include "compiler.hpp"

namespace benchplugin {

class Loop {
 public:
  // The attribute spares `for (auto _ : loop)` a warning.
  struct [[maybe_unused]] Pass {};

  // It holds the count itself, so that the count can stay in a register.
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Pass;
    using reference = Pass;
    using pointer = Pass;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    BENCH_DETAIL_INLINE explicit Iterator(Loop& loop) : loop_(&loop), left_(loop.first()) {}

    BENCH_DETAIL_INLINE Pass operator*() const { return {}; }
    BENCH_DETAIL_INLINE bool operator!=(const Iterator& /*end*/) const { return left_ != 0; }
    BENCH_DETAIL_INLINE Iterator& operator++() {
      if (BENCH_DETAIL_RARELY(--left_ == 0)) left_ = loop_->next();
      return *this;
    }

   private:
    Loop* loop_ = nullptr;
    std::uint64_t left_ = 0;
  };

  explicit Loop(const benchplugin_run& run) : run_(run) {}
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  const benchplugin_run& abi() const { return run_; }

  // The first count of a loop, and each later one. 0 ends the loop.
  BENCH_DETAIL_NOINLINE std::uint64_t first() {
    if (!stopped_ && (finished_ || granted_ != 0)) {
      fail("it starts a second timed loop; a test has one, so split it in two");
    }
    return next();
  }

  BENCH_DETAIL_NOINLINE std::uint64_t next() {
    const bool was_never_timed = paused_ && granted_ != 0 && !resumed_;
    const std::uint64_t count = benchplugin_next(&run_);
    // One iteration may end in a pause that the next would have resumed.
    if (was_never_timed && (began_paused_ || count == 0) && !stopped_) {
      fail("it paused its timing and never resumed it; resume it after each pause");
      return 0;
    }
    began_paused_ = paused_;
    resumed_ = false;
    granted_ += count;
    finished_ = count == 0;
    // The host has ended the pause, but the test cannot see where a slice ends.
    if (paused_ && !finished_) run_.pause(run_.context);
    return count;
  }

  // For `while` loops: whether to make `count` more iterations.
  BENCH_DETAIL_INLINE bool take(std::uint64_t count) {
    if (BENCH_DETAIL_RARELY(left_ < count)) return take_at_end_of_slice(count);
    left_ -= count;
    return true;
  }

  // Inside a range-for loop this is ahead by the rest of the slice.
  std::uint64_t iterations() const { return granted_ - left_; }
  bool finished() const { return finished_; }
  bool stopped() const { return stopped_; }

  void pause() {
    paused_ = true;
    run_.pause(run_.context);
  }

  void resume() {
    paused_ = false;
    resumed_ = true;
    run_.resume(run_.context);
  }

  void skip(const char* message) { stop(run_.skip, message); }
  void fail(const char* message) { stop(run_.fail, message); }

 private:
  BENCH_DETAIL_NOINLINE bool take_at_end_of_slice(std::uint64_t count) {
    if (left_ == 0) left_ = next();
    if (left_ == 0) return false;
    if (left_ < count) {
      run_.overshoot(run_.context, count - left_);
      granted_ += count - left_;
      left_ = count;
    }
    left_ -= count;
    return true;
  }

  void stop(void (*tell_host)(void*, const char*), const char* message) {
    tell_host(run_.context, message);
    stopped_ = true;
    granted_ -= left_;
    left_ = 0;
  }

  std::uint64_t left_ = 0;  // of this slice, in a `while` loop
  std::uint64_t granted_ = 0;
  const benchplugin_run& run_;
  bool paused_ = false;
  bool began_paused_ = false;  // these two are of this slice
  bool resumed_ = false;
  bool finished_ = false;
  bool stopped_ = false;  // skipped or failed
};

}  // namespace benchplugin
