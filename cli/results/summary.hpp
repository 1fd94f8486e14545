#pragma once

#include <optional>
#include <span>

#include "results/report.hpp"
#include "stats/interval.hpp"

namespace bench {

// Nanoseconds per iteration. What the samples cannot give is empty.
struct Summary {
  std::optional<double> mean_ns;
  std::optional<double> stddev_ns;
  std::optional<stats::Interval> interval_ns;  // of the mean, 95% or better
  std::optional<double> iterations_per_second;
};

Summary summarize(const Result& result);

// Over those that are finite and positive.
std::optional<double> geometric_mean(std::span<const double> ratios);

// Over the comparisons whose ratio is finite and positive.
std::optional<double> geometric_mean_ratio(const Report& report);

}  // namespace bench
