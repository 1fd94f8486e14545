#pragma once

#include <map>
#include <memory>
#include <string>

#include "worker/messages.hpp"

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

  // Adds what was counted between the last start and stop, by metric.
  virtual void add_to(std::map<std::string, double>& counts) const = 0;
};

// Null for Counting::nothing. Call it after the plugin is loaded. Throws Error with the reason if
// this machine or this plugin does not allow it.
std::unique_ptr<Meter> make_meter(Counting counting);

}  // namespace bench
