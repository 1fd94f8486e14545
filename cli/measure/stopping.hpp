#pragma once

#include <optional>

#include "measure/ladder.hpp"

// When to stop taking samples. That depends on nothing but the samples so far and their time.
namespace bench {

struct Effort {
  Duration spent{};
  Duration budget{};
  bool may_stretch = false;  // the user has set no limit
  std::size_t fewest = 0;    // samples that the budget is raised to pay for
};

// Looks at the rung's samples, and marks the sides whose answer is known. Returns nothing once all
// are. Otherwise it gives the time spent at which to look again or, if that has passed, to give up.
std::optional<Duration> settle_sides(Rung& rung, const Settings& settings, const Effort& effort);

}  // namespace bench
