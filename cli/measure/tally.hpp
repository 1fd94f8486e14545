#pragma once

#include "measure/ladder.hpp"
#include "results/result.hpp"

namespace bench {

// Completes a test's result with its samples on one rung, and with the notes that they call for.
void add_samples(Result& result, const Rung& rung, double scale, std::size_t side, const Pace& pace,
                 const Settings& settings, Duration clock_error);

}  // namespace bench
