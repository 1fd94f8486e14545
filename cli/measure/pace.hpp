#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "measure/running_test.hpp"

namespace bench {

// So that `void f(int)` tests work.
inline constexpr std::uint64_t max_calibrated_count = (std::uint64_t{1} << 31) - 1;

// How long a test's calls take, in nanoseconds and with pauses, and what else they need.
struct Pace {
  struct Call {
    double count;
    double time;  // without the entry
  };

  const Test* test = nullptr;
  std::vector<Call> calls;  // by count
  double entry = 0;         // what a plain function takes besides its iterations
  double setup = 0;         // what the first call takes besides that
  std::uint64_t batch = 1;  // it makes only multiples of this many iterations
  std::uint64_t most = max_calibrated_count;
  bool only_computes = true;
  std::uint64_t memory_bytes = 0;

  // The nearest that it can make: at least one batch.
  std::uint64_t nearest(double count) const;

  std::uint64_t count_for(double time) const;
  double time_of(std::uint64_t count) const;

  // The cost of an iteration in the longest call, over that in one an eighth as long or less.
  double growth() const;
  bool grows() const { return growth() > 1.1; }

  // From a call that is longer than all before it.
  void learn_from(const Timing& call, const Closing& closing);
};

// Thrown for a test whose time does not depend on its count.
struct NoRate {
  const Test* test;
};

// Makes ever longer calls in one worker, up to `reach` nanoseconds. With a fixed count, each is
// made of calls with that count. Throws TestEnded and NoRate.
Pace probe(Launcher& launcher, const Test& test, std::optional<std::uint64_t> fixed_count,
           double reach);

}  // namespace bench
