#pragma once

#include <array>
#include <span>
#include <vector>

#include "explain/attribution.hpp"

namespace bench {

struct Cost {
  const Attribution* attribution;
  double amount;
};

// Of one worker on each side.
using CostPair = std::array<std::vector<Cost>, 2>;

// Splits each side's total among the spenders. One gets a row if it changed by more than `smallest`
// beyond doubt; a single pair is exact. A pure function; the caller names the result.
Explanation explain_difference(std::span<const CostPair> pairs, std::array<double, 2> totals,
                               double smallest);

}  // namespace bench
