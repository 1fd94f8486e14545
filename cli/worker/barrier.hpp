#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

namespace bench {

// As std::barrier, which in GCC 12 loses wake-ups where there is no futex, and so hangs on Windows.
template <class Completion>
class Barrier {
 public:
  Barrier(std::uint32_t expected, Completion completion)
      : expected_(expected), completion_(std::move(completion)) {}

  void arrive_and_wait() {
    std::unique_lock lock(mutex_);
    const std::uint64_t phase = phase_;
    ++arrived_;
    complete_if_last();
    next_phase_.wait(lock, [&] { return phase_ != phase; });
  }

  void arrive_and_drop() {
    const std::lock_guard lock(mutex_);
    --expected_;
    complete_if_last();
  }

 private:
  void complete_if_last() {
    if (arrived_ != expected_) return;
    completion_();
    arrived_ = 0;
    ++phase_;
    next_phase_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable next_phase_;
  std::uint32_t expected_;
  std::uint32_t arrived_ = 0;
  std::uint64_t phase_ = 0;
  Completion completion_;
};

}  // namespace bench
