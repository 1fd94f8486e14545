#pragma once

#include "measure/launcher.hpp"
#include "measure/plan.hpp"
#include "measure/settings.hpp"

namespace bench {

// Adds the metrics that need a worker of their own, since counting would disturb a timed one. A
// metric that cannot be had is left out. Throws TestEnded.
void add_counts(Result& result, const Plan::Side& side, const Settings& settings, bool is_compared,
                Launcher& launcher);

}  // namespace bench
