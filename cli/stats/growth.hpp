#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace bench::stats {

enum class Complexity { constant, logarithmic, linear, linearithmic, quadratic, cubic };

constexpr auto names_of(Complexity) {
  return std::array<std::string_view, 6>{"1", "log n", "n", "n log n", "n^2", "n^3"};
}

// Fewer sizes, or a smaller factor between the first and the last, fit too many classes.
inline constexpr std::size_t fewest_growth_sizes = 4;
inline constexpr double narrowest_growth_range = 8;

struct GrowthPoint {
  double size = 0;
  double time = 0;
};

struct GrowthFit {
  Complexity closest = Complexity::constant;
  double error = 0;    // how far a typical time lies from that curve, as a share of it
  bool clear = false;  // it fits well, and no other class fits about as well
};

// The points are positive and ordered by size. Empty where the sizes are too few or too close.
std::optional<GrowthFit> fit_growth(std::span<const GrowthPoint> points);

}  // namespace bench::stats
