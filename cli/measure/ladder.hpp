#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "measure/sample.hpp"

// Which recipe's samples make the result. That depends on nothing but the samples so far.
namespace bench {

// A recipe and its samples.
struct Rung {
  struct Side {
    std::vector<Sample> samples;  // the n-th was taken beside the baseline's n-th
    bool is_settled = false;      // it needs no more

    std::vector<double> costs() const;
  };

  Recipe recipe;
  std::vector<Side> sides;
  Duration spent{};
  std::size_t next_look = 0;  // at so many samples
  bool has_enough = false;    // to be held against the long runs

  std::size_t size() const { return sides[0].samples.size(); }
};

// What a recipe in turns is held against. These are no samples: they have next to no warm-up.
struct Witnesses {
  Rung alone;   // long runs
  Rung paired;  // as long, but taken in turns, so that a neighbour's noise cancels
};

struct Step {
  std::size_t rung = 0;
  Rung Witnesses::*needs = &Witnesses::alone;  // before that rung can be trusted or left; or null
  double scale = 1;                            // that brings its times to those of the long runs
};

// The first rung that agrees with the long runs. Those are the last rung, and the witnesses.
Step choose_rung(std::span<const Rung> ladder, const Witnesses& witnesses,
                 const Criteria& criteria);

}  // namespace bench
