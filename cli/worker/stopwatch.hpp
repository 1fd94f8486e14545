#pragma once

#include <chrono>

#include "platform/usage.hpp"
#include "protocol/messages.hpp"

namespace bench {

// One thread's part in a slice.
class Stopwatch {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit Stopwatch(bool follows_cpu_time) : follows_cpu_time_(follows_cpu_time) {}

  void start() {
    paused_wall = paused_cpu = {};
    manual = {};
    has_paused = false;
    started = now();
  }

  void stop() {
    resume();
    stopped = now();
  }

  // False if it changed nothing.
  bool pause() {
    if (is_paused_) return false;
    paused_wall -= now().time_since_epoch();
    if (follows_cpu_time_) paused_cpu -= cpu_time();
    return is_paused_ = has_paused = true;
  }

  void resume() {
    if (!is_paused_) return;
    is_paused_ = false;
    if (follows_cpu_time_) paused_cpu += cpu_time();
    paused_wall += now().time_since_epoch();
  }

  bool is_paused() const { return is_paused_; }

  Time started;
  Time stopped;
  Duration paused_wall{};
  Duration paused_cpu{};
  std::chrono::duration<double> manual{};
  bool has_paused = false;

 private:
  static Time now() { return std::chrono::steady_clock::now(); }

  bool follows_cpu_time_;
  bool is_paused_ = false;
};

}  // namespace bench
