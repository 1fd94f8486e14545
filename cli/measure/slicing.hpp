#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "measure/calibration.hpp"
#include "measure/plan.hpp"

namespace bench {

// How long slices must be for all sides' to take about equally long, and `shortest_ns` at least.
double slice_length(std::span<const Pace> paces, double shortest_ns);

// How long a side runs in a round.
double turn_length(const Plan& plan, std::span<const Pace> paces);

// Sets each side's count and lead for slices of that length. Returns the length of a turn.
double cut_slices(Plan& plan, std::span<const Pace> paces, double shortest_ns,
                  std::optional<std::uint64_t> fixed_count);

}  // namespace bench
