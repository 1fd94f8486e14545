#pragma once

#include <string>
#include <vector>

#include "report/table.hpp"
#include "results/sweep.hpp"

namespace bench {

// A row for each sweep, with its complexity class.
Table growth_table(const std::vector<Sweep>& sweeps);

std::vector<std::string> crossover_sentences(const std::vector<Sweep>& sweeps);

}  // namespace bench
