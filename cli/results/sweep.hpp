#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "results/report.hpp"
#include "stats/growth.hpp"

namespace bench {

// The size at which one of two sweeps overtakes the other for good.
struct Crossover {
  double size = 0;
  std::size_t faster_below = 0;  // indices of sweeps
  std::size_t faster_above = 0;
};

// The tests of one operand whose names differ only in a size, as in sort/64 and sort/512.
struct Sweep {
  std::string family;
  std::string operand;
  Clock clock = Clock::wall;
  std::vector<stats::GrowthPoint> points;  // by size, with mean times in nanoseconds
  std::vector<double> doubts;  // how far each of those times may be off, as a share of it
  std::optional<stats::GrowthFit> fit;
  std::vector<Crossover> crossovers;  // with earlier sweeps
};

// Those of three sizes or more, in order of first appearance.
std::vector<Sweep> sweeps_of(const Report& report);

}  // namespace bench
