#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "measure/crew.hpp"
#include "measure/plan.hpp"

namespace bench {

// One side's part in one round.
struct Turn {
  Timing lead;  // of no iterations where there is none
  Timing slice;
  bool subtracts_lead = false;

  // Nanoseconds per iteration.
  double cost(Clock clock) const;
  double cost_with_lead(Clock clock) const;
};

using Trace = std::vector<Turn>;

// A trace for each side.
std::vector<Trace> run_rounds(Crew& crew, const Plan& plan, std::size_t rounds);

void warm_up(Crew& crew, const Plan& plan, double rounds);

std::vector<double> costs_of(const Trace& trace, Clock clock);

// In nanoseconds. Wall time leaves out the time in which the system ran something else instead.
// A test's manual time stands for both clocks.
double time_on(Clock clock, const Timing& timing);

// How long a call kept the test busy, pauses included.
double busy_time(const Timing& timing);

// The subject's cost over the baseline's in a typical round. Nothing if a cost is not positive.
std::optional<double> typical_ratio(std::span<const double> baseline,
                                    std::span<const double> subject);

}  // namespace bench
