#pragma once

#include <bench/plugin.h>

#include <cstdint>
#include <functional>

#include "protocol/messages.hpp"

namespace bench {

// Takes the timing of a slice, and returns the count of the next. 0 ends the session.
using NextCount = std::function<std::uint64_t(Timing)>;

// Runs a test for one slice after another, and returns Closing or Ended.
Message run_session(const benchplugin_test& test, const Order& order, std::uint64_t first_count,
                    const NextCount& next_count);

}  // namespace bench
