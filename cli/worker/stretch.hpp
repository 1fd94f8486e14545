#pragma once

#include <chrono>
#include <cstddef>

#include "platform/usage.hpp"
#include "protocol/messages.hpp"
#include "worker/stopwatch.hpp"

namespace bench {

// What the clocks and the system's accounts say of a slice, or of its part in one entry.
struct Stretch {
  Duration cpu{};  // with pauses
  Usage before;
  Usage after;

  Stopwatch::Time started = Stopwatch::Time::max();
  Stopwatch::Time stopped = Stopwatch::Time::min();
  Duration paused_wall{};  // these three are means over the threads
  Duration paused_cpu{};
  std::chrono::duration<double> manual{};
  bool has_paused = false;

  void add(const Stopwatch& watch, std::ptrdiff_t threads);
};

// To all of the timing but its iterations and span.
void add_stretch(Timing& timing, const Stretch& stretch, const Order& order);

}  // namespace bench
