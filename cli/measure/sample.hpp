#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "measure/crew.hpp"
#include "measure/plan.hpp"
#include "measure/settings.hpp"

namespace bench {

// What one worker contributes. Costs are nanoseconds per iteration.
struct Sample {
  double cost = 0;
  std::optional<double> other_clock_cost;
  std::uint64_t iterations = 0;  // of one slice
  std::map<std::string, double> metrics;
  Closing closing;
  bool unoptimised = false;
};

// Workers for the plan's sides, on one core if it says so, before their first call.
Crew start_crew(Launcher& launcher, const Plan& plan, const Settings& settings, Random& random,
                std::size_t expected_rounds = 0);

// One for each side, from fresh workers. Throws TestEnded.
std::vector<Sample> take_samples(Launcher& launcher, Plan plan, const Settings& settings,
                                 Random& random);

}  // namespace bench
