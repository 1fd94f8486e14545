#include "results/ratio.hpp"

#include <cmath>
#include <limits>
#include <vector>

#include "stats/descriptive.hpp"

namespace bench {
namespace {

// Release 0.1.0 left out a fifth of the logarithms at each end, unless one lay far from the rest.
std::optional<stats::Estimate> log_ratio_of(std::span<const double> baseline,
                                            std::span<const double> subject, bool trims) {
  std::vector<double> logs(subject.size());
  for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = std::log(subject[i] / baseline[i]);
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (logs.size() < 2 || !std::ranges::all_of(logs, is_finite)) return std::nullopt;
  const auto [lowest, highest] = std::ranges::minmax(logs);
  const double centre = stats::median(logs);
  const bool has_far_outlier = std::max(highest - centre, centre - lowest) > std::log(1.5);
  return stats::trimmed_mean_estimate(logs, trims && !has_far_outlier ? 0.2 : 0);
}

}  // namespace

double ratio_of(double baseline, double subject) {
  if (baseline != 0) return subject / baseline;
  return subject == 0 ? 1 : std::numeric_limits<double>::infinity();
}

Ratio::Ratio(const Result& baseline, const Result& subject, bool paired, double drift)
    : baseline_(baseline.samples_ns), subject_(subject.samples_ns), paired_(paired), drift_(drift) {
  if (!paired) return;

  // A baseline goes on being measured beside its other subjects.
  const std::size_t pairs = samples_a_side();
  baseline_ = baseline_.first(pairs);
  subject_ = subject_.first(pairs);
  if (subject.estimator >= Estimator::trimmed_log_ratio) {
    log_ratio_ = log_ratio_of(
        baseline_, subject_,
        subject.estimator == baseline.estimator && subject.estimator != Estimator::log_ratio);
    if (!log_ratio_) return;
  }
  stopping_ = stopping_of(subject);
}

double Ratio::value() const { return log_ratio_ ? std::exp(log_ratio_->value) : of_means(); }

double Ratio::of_means() const { return ratio_of(stats::mean(baseline_), stats::mean(subject_)); }

stats::Interval Ratio::interval(double alpha) const {
  if (!log_ratio_) {
    const auto ends =
        stats::ratio_of_means_interval(baseline_, subject_, paired_, alpha, stopping_);
    return {ends.low / (1 + drift_), ends.high * (1 + drift_)};
  }
  const auto logs = stats::interval_of(*log_ratio_, alpha, stopping_);
  return {std::exp(logs.low), std::exp(logs.high)};
}

}  // namespace bench
