#pragma once

#include <cstddef>
#include <vector>

#include "measure/calibration.hpp"
#include "measure/crew.hpp"
#include "measure/plan.hpp"
#include "measure/rounds.hpp"
#include "measure/settings.hpp"

namespace bench {

using Levels = std::vector<double>;  // nanoseconds per iteration, for each side

// Long-lived workers on which a plan is tried out and changed. Their times enter no result.
// Durations are nanoseconds for one side.
class Scouts {
 public:
  // Calibrates, and cuts the shortest slices that suit the tests. Throws TestEnded and NoRate.
  Scouts(Launcher& launcher, Plan plan, const Settings& settings, Random& random);

  // Ends the workers.
  Plan finish();

  std::size_t rounds_for(double duration) const;
  double slice() const { return slice_; }

  // What a fresh worker takes before it is of use.
  double start_cost() const { return start_cost_; }
  bool has_slow_start() const;
  bool uses_threads() const;

  std::vector<Trace> watch(double duration);
  Levels levels_over(double duration);
  // Just after a warm-up.
  Levels glance();
  Levels glance_at_fresh();

  // One call of about that long on each side. Later ones repeat its counts.
  Levels call_long(double duration);

  // These follow `call_long`.
  bool check_growth();  // true if any side's cost grows with the count
  void lengthen(double slice, bool subtract_entry_cost);

  // Of sides whose costs do not grow.
  bool has_unequal_counts() const;
  // Cuts the slices again, for the pace of fresh workers where those are far quicker.
  void learn_from_fresh();

  // Those that only win back the caches.
  void drop_leads();

  Plan plan;

 private:
  void cut(double shortest);
  Levels levels_of(Crew& crew, double duration);
  Levels glance_at(Crew& crew);
  double cost_of(Timing call, std::size_t side);

  Launcher& launcher_;
  const Settings& settings_;
  Random& random_;
  const Duration started_;
  Crew crew_;
  std::vector<Pace> paces_;
  std::vector<Timing> long_calls_;
  double start_cost_ = 0;
  double shortest_ = 0;  // what the last cut asked for
  double slice_ = 0;
};

}  // namespace bench
