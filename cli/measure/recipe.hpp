#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "measure/pace.hpp"
#include "measure/settings.hpp"

namespace bench {

// How one sample is taken. It is the same for all sides, and so are the counts where the speeds
// allow it. In a round, each side makes its lead and then its slice.
struct Recipe {
  struct Side {
    const Test* test;
    std::uint64_t warmup = 0;  // one untimed call before the rounds
    std::uint64_t lead = 0;    // untimed too; it wins back the caches from the other sides
    std::uint64_t count = 1;

    bool operator==(const Side&) const = default;
  };

  std::vector<Side> sides;  // the first is the baseline
  std::size_t untimed_rounds = 0;
  std::size_t rounds = 1;
  bool takes_turns = false;       // or else each side's worker lives alone
  bool subtracts_lead = false;    // and with it the setup that each call repeats
  bool keeps_all_rounds = false;  // or else only the middle half
  Placement placement;
  Counting counting = Counting::nothing;
  std::size_t sample_number = 0;
};

// The short cuts, cheapest first. No slice is shorter than `shortest`.
std::vector<Recipe> recipes_in_turns(std::span<const Pace> paces, double shortest);

// One call that takes each side about `length`, after one of `warmup`. With `ties`, no side makes
// more iterations than another whose cost grows with the count.
Recipe long_run(std::span<const Pace> paces, double length, double warmup, bool ties);

// Short turns that add up to a long run.
Recipe long_run_in_turns(std::span<const Pace> paces, double shortest);

// For --samples and the one call of --iterations. With a fixed count, the paces need only a test.
Recipe fixed_recipe(std::span<const Pace> paces, const Settings& settings, double shortest);

// Programs take turns run by run. Each run is a long one, in a fresh process.
Recipe program_recipe(std::span<const Pace> paces, const Settings& settings);

bool all_only_compute(std::span<const Pace> paces);

// Of `jobs` cores, how many must be left to these tests.
std::size_t cores_needed(std::span<const Pace> paces, std::size_t jobs);

}  // namespace bench
