#pragma once

#include <cstddef>
#include <span>

namespace bench::stats {

inline constexpr double error_rate = 0.05;

struct Interval {
  double low = 0;
  double high = 0;
};

// A location, as precise as the mean of `count` normal values with this standard error.
struct Estimate {
  double value = 0;
  double standard_error = 0;
  double count = 0;
};

enum class Stopping {
  fixed,      // the number of samples was set beforehand
  at_a_look,  // they were looked at as `look_after` says, and measuring ended at one of those looks
  // Release 0.1.0 looked after every sample. Either that ended measuring, or the clock did.
  early,
  at_budget,
};

// The next number of samples at which they may be looked at.
constexpr std::size_t look_after(std::size_t samples) {
  return samples + (samples < 5 ? 1 : samples / 5);
}

// Each needs at least two values.
Estimate mean_estimate(std::span<const double> values);
Estimate trimmed_mean_estimate(std::span<const double> values, double share_at_each_end);

// Misses the true value with a chance of `alpha` at most, over all looks of a measurement together.
Interval interval_of(const Estimate& estimate, double alpha, Stopping stopping);

// For mean(subject) / mean(baseline), where a mean may be zero. Paired samples have equal sizes.
Interval ratio_of_means_interval(std::span<const double> baseline, std::span<const double> subject,
                                 bool paired, double alpha, Stopping stopping = Stopping::fixed);

}  // namespace bench::stats
