#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "results/result.hpp"
#include "stats/interval.hpp"

namespace bench {

// The subject's time over the baseline's, by the estimator that suits how they were measured.
class Ratio {
 public:
  // Both have samples. It refers to them. The interval also allows for a drift of that share.
  Ratio(const Result& baseline, const Result& subject, bool paired, double drift = 0);

  double value() const;
  double of_means() const;

  // Needs two samples a side.
  stats::Interval interval(double alpha) const;

  std::size_t samples_a_side() const { return std::min(baseline_.size(), subject_.size()); }

 private:
  std::span<const double> baseline_;
  std::span<const double> subject_;
  bool paired_;
  double drift_;
  std::optional<stats::Estimate> log_ratio_;  // of pairs that release 0.1.0 saved
  stats::Stopping stopping_ = stats::Stopping::fixed;
};

// Infinite where only the baseline is 0, and 1 where both are.
double ratio_of(double baseline, double subject);

}  // namespace bench
