#include "results/summary.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/descriptive.hpp"

namespace bench {

Summary summarize(const Result& result) {
  const auto& samples = result.samples_ns;
  Summary summary;
  if (result.status != Status::ok || samples.empty()) return summary;

  const double mean = stats::mean(samples);
  summary.mean_ns = mean;
  if (mean > 0) summary.iterations_per_second = 1e9 / mean;
  if (samples.size() < 2) return summary;

  summary.stddev_ns = std::sqrt(stats::variance(samples));
  auto interval =
      stats::interval_of(stats::mean_estimate(samples), stats::error_rate, stopping_of(result));
  interval.low = std::max(interval.low, 0.0);
  summary.interval_ns = interval;
  return summary;
}

std::optional<double> geometric_mean(std::span<const double> ratios) {
  std::vector<double> logs;
  for (const double ratio : ratios) {
    if (const double log = std::log(ratio); std::isfinite(log)) logs.push_back(log);
  }
  if (logs.empty()) return std::nullopt;
  return std::exp(stats::mean(logs));
}

std::optional<double> geometric_mean_ratio(const Report& report) {
  std::vector<double> ratios;
  ratios.reserve(report.comparisons.size());
  for (const auto& comparison : report.comparisons) ratios.push_back(comparison.judgement.ratio);
  return geometric_mean(ratios);
}

}  // namespace bench
