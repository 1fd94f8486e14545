#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/report.hpp"
#include "stats/growth.hpp"

namespace bench {

struct SizedName {
  std::string family;
  std::uint64_t size = 0;
};

// The size is the last part that is a whole number, since options such as /real_time may follow.
std::optional<SizedName> sized_name(std::string_view name);

// Numbers that follow each other closely, as 0, 1, 2 do, more often choose an input than size it.
constexpr bool look_like_sizes(std::size_t count, double range) {
  return range > 1.5 * static_cast<double>(count);
}

// A size at which one of two sweeps overtakes the other.
struct Crossover {
  double size = 0;
  std::size_t faster_below = 0;  // indices of sweeps
  std::size_t faster_above = 0;
};

// The tests of one operand whose names differ only in a size, as in sort/64 and sort/512.
struct Sweep {
  std::string family;
  std::string operand;
  Clock clock = Clock::wall;
  std::vector<stats::GrowthPoint> points;  // by size, with mean times in nanoseconds
  std::vector<std::size_t> results;        // of each point: indices into Report::results
  std::optional<stats::GrowthFit> fit;
  std::vector<Crossover> crossovers;  // with earlier sweeps

  bool has_class() const { return fit && fit->clear; }
  bool is_over_sizes() const {
    return look_like_sizes(points.size(), points.back().size - points.front().size) ||
           (has_class() && fit->closest != stats::Complexity::constant);
  }
};

// Those of three sizes or more, in order of first appearance.
std::vector<Sweep> sweeps_of(const Report& report);

}  // namespace bench
