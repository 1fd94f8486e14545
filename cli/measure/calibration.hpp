#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "measure/crew.hpp"

namespace bench {

// So that `void f(int)` tests work.
inline constexpr std::uint64_t max_calibrated_count = (std::uint64_t{1} << 31) - 1;

// The nearest that calibration may pass.
std::uint64_t to_count(double count);

// How long a test's calls take, in nanoseconds and with pauses.
struct Pace {
  double per_iteration = 0;
  double per_call = 0;      // what a call takes besides its iterations
  double setup = 0;         // what the first call takes besides that
  std::uint64_t batch = 1;  // it makes only multiples of this many iterations
  bool has_slow_start = true;
  bool has_entry_cost = false;  // `per_call` is worth taking off
  bool keeps_threads_busy = false;
  bool grows = false;  // an iteration costs more in a longer call

  // The count, at least one batch, whose iterations take about this long.
  std::uint64_t count_for(double nanoseconds) const;

  // Of a call with this count.
  double time_of(std::uint64_t count) const;

  void learn_from(const Timing& call);
};

// Thrown for a test whose time does not depend on its count.
struct NoRate {
  const Test* test;
};

// Makes the first calls of a fresh worker. Nothing if its time does not grow with the count.
std::optional<Pace> calibrate(Crew& crew, std::size_t side, double slice_ns);

// The same for a test that may be called only with this count.
Pace pace_at(std::uint64_t count, Crew& crew, std::size_t side);

// Raises the count by steps until a call takes about `target_ns`, and returns that call. One leap
// could take minutes where the cost of an iteration grows with the count.
Timing climb_to(double target_ns, Crew& crew, std::size_t side, const Pace& pace, Timing from);

}  // namespace bench
