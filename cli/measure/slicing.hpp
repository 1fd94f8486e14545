#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "measure/calibration.hpp"
#include "measure/plan.hpp"

namespace bench {

// How long slices must be for all sides' to take about equally long, and `shortest_ns` at least.
double slice_length(std::span<const Pace> paces, double shortest_ns);

// Sets each side's count and lead for that. Returns how long a side runs in a round.
double cut_slices(Plan& plan, std::span<const Pace> paces, double shortest_ns,
                  std::optional<std::uint64_t> fixed_count);

}  // namespace bench
