#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "platform/events.hpp"
#include "protocol/messages.hpp"

namespace bench {

// Counts something other than time, over the same stretches that the clock covers.
class Meter {
 public:
  virtual ~Meter() = default;

  // Around a slice, while none of the test's threads runs.
  virtual void start() = 0;
  virtual void stop() = 0;
  // Within a slice, on the thread that pauses.
  virtual void pause() = 0;
  virtual void resume() = 0;

  // On each thread, right round what its stopwatch covers. The rest cancels out of counts.
  virtual void enter() {}
  virtual void leave() {}

  // Adds what was counted between the last start and stop.
  virtual void add_to(Timing& timing) const = 0;
};

// Null for Counting::nothing. `threads` is the number on which the host enters the test. It and the
// meter's `start` and `stop` throw Error with the reason if this machine or test cannot be counted.
std::unique_ptr<Meter> make_meter(const Order& order, std::uint32_t threads);

struct NamedEvent {
  const char* metric;
  Event event;
};

// The first event must be there, and must occur. The others are left out where they are missing.
std::unique_ptr<Meter> make_event_meter(std::span<const NamedEvent> events, std::uint32_t threads);

}  // namespace bench
