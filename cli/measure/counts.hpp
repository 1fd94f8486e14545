#pragma once

#include <span>
#include <vector>

#include "measure/launcher.hpp"
#include "measure/settings.hpp"

// The metrics that need a worker of their own, since counting would disturb a timed one.
namespace bench {

// Says which of the metrics that were asked for this machine cannot count for any test. Throws
// Error if the verdict depends on one.
std::vector<Warning> uncountable_metrics(const Settings& settings);

struct CountedTest {
  const Test* test;
  Result* result;
};

// Counts all the tests over the same iterations. A metric that cannot be had is left out, with a
// warning. `is_routine` has allocations counted unasked, where that is quick. Throws as above.
void add_counts(std::span<const CountedTest> tests, const Settings& settings, bool is_routine,
                Launcher& launcher);

}  // namespace bench
