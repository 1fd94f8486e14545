#include "results/ratio.hpp"

#include <cmath>
#include <limits>
#include <vector>

#include "stats/descriptive.hpp"

namespace bench {
namespace {

// A few processes are much slower or faster for their whole life, by the luck of their addresses.
constexpr double trimmed_share = 0.2;

// Such luck does not reach this factor, but a seed that draws a slow input can.
constexpr double beyond_luck = 1.5;

bool has_far_outlier(const std::vector<double>& logs) {
  const auto [lowest, highest] = std::ranges::minmax(logs);
  const double centre = stats::median(logs);
  return std::max(highest - centre, centre - lowest) > std::log(beyond_luck);
}

}  // namespace

double ratio_of(double baseline, double subject) {
  if (baseline != 0) return subject / baseline;
  return subject == 0 ? 1 : std::numeric_limits<double>::infinity();
}

Ratio::Ratio(const Result& baseline, const Result& subject, bool paired)
    : baseline_(baseline.samples_ns), subject_(subject.samples_ns), paired_(paired) {
  if (!paired) return;

  // A baseline goes on being measured beside its other subjects.
  const std::size_t pairs = samples_a_side();
  baseline_ = baseline_.first(pairs);
  subject_ = subject_.first(pairs);
  if (subject.method != Method::adaptive || pairs < 2) return;

  std::vector<double> logs(pairs);
  for (std::size_t i = 0; i < pairs; ++i) logs[i] = std::log(subject_[i] / baseline_[i]);
  if (!std::ranges::all_of(logs, [](double value) { return std::isfinite(value); })) return;
  const bool outliers_are_work = has_warning(baseline, warning_code::bursts) ||
                                 has_warning(subject, warning_code::bursts) ||
                                 has_far_outlier(logs);
  log_ratio_ = stats::trimmed_mean_estimate(logs, outliers_are_work ? 0 : trimmed_share);
  stopping_ = stats::stopping_of(true, subject.stopped_early);
}

double Ratio::value() const { return log_ratio_ ? std::exp(log_ratio_->value) : of_means(); }

double Ratio::of_means() const { return ratio_of(stats::mean(baseline_), stats::mean(subject_)); }

stats::Interval Ratio::interval(double alpha) const {
  if (!log_ratio_) return stats::ratio_of_means_interval(baseline_, subject_, paired_, alpha);
  const auto logs = stats::interval_of(*log_ratio_, alpha, stopping_);
  return {std::exp(logs.low), std::exp(logs.high)};
}

}  // namespace bench
