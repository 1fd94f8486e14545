#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "measure/test.hpp"
#include "results/result.hpp"

namespace bench {

// How each sample is taken. In a round, every side makes one slice.
struct Plan {
  struct Side {
    const Test* test;
    std::uint64_t iterations = 1;
    // A call of this many comes just before each slice, to win back the caches from the other
    // sides.
    std::uint64_t lead = 0;
    // The lead's time is taken off the slice's, and with it the setup that each call repeats.
    bool subtracts_lead = false;
    std::vector<Warning> warnings;
  };

  std::vector<Side> sides;   // the first is the baseline
  double warmup_rounds = 0;  // a part of one has smaller counts
  std::size_t rounds = 1;
  double start_ns = 0;  // from starting a worker to the end of its first slice, as scouts saw it
  bool shares_core = false;
  // The sides make a first call at the same time, on any core, and only then take turns.
  bool sets_up_at_once = false;
  // Slow slices are the test's own work: all count, from a random point in its cycle.
  bool has_bursts = false;
  // Long calls do work that short ones do not: each sample draws its counts, up to twice the above.
  bool counts_vary = false;
};

}  // namespace bench
