#pragma once

#include <optional>
#include <vector>

#include "results/report.hpp"

namespace bench {

// Joins reports into one, whose comparisons must be judged again. Shards become their suite, and
// the warning "missing_shards" names any that are absent. A lone shard stays a shard, so that it
// can still be merged later. Throws Error where the reports do not belong together.
Report merge(std::vector<Report> reports);

// The warning "different_machines", if a fact that both state and that affects times differs.
std::optional<Warning> machine_difference(const Machine& first, const Machine& second);

}  // namespace bench
