#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "text/unicode.hpp"

namespace bench {

struct TimeUnit {
  double nanoseconds;
  std::array<std::string_view, 9> names;  // reports use the first
  // In a file these could mean something else, such as a minimum.
  std::array<std::string_view, 2> flag_names;
};

inline constexpr auto time_units = std::to_array<TimeUnit>({
    {1, {"ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds"}},
    {1e3,
     {"us", "usec", "usecs", "micros", "microsecond", "microseconds", "\u00b5s", "\u03bcs",
      "\xb5s"}},
    {1e6, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"}},
    {1e9, {"s", "sec", "secs", "second", "seconds"}},
    {60e9, {"mins", "minute", "minutes"}, {"m", "min"}},
    {3600e9, {}, {"h"}},
});

// The nanoseconds in a unit such as "ms" or "Seconds".
inline std::optional<double> nanoseconds_in(std::string_view name, bool is_in_flag = false) {
  if (name.empty()) return std::nullopt;
  for (const TimeUnit& unit : time_units) {
    if (std::ranges::count(unit.names, name) != 0 ||
        (is_in_flag && std::ranges::count(unit.flag_names, name) != 0))
      return unit.nanoseconds;
  }
  const std::string lower = lower_case(name);
  return lower == name ? std::nullopt : nanoseconds_in(lower, is_in_flag);
}

}  // namespace bench
