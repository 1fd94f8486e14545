#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "measure/recipe.hpp"

namespace bench {

// What one worker contributes. Costs are nanoseconds per iteration.
struct Sample {
  double cost = 0;
  std::optional<double> other_clock_cost;
  Timing slice;      // the last one
  double entry = 0;  // what was taken off it
  std::map<std::string, double> metrics;
  std::vector<Hit>
      hits;  // in its slices; those of a lead that is taken off weigh less than nothing
  Closing closing;
  bool unoptimised = false;
};

// The bytes and items of an iteration, as far as the test declares them.
std::map<std::string, double> work_of(std::span<const Sample> samples);

// One for each of the recipe's sides, from fresh workers. Equal seeds give the tests equal seeds,
// and their data equal places within a page. Throws TestEnded.
std::vector<Sample> take_samples(Launcher& launcher, const Recipe& recipe, const Settings& settings,
                                 std::uint64_t seed);

}  // namespace bench
