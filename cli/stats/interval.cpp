#include "stats/interval.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "stats/descriptive.hpp"

namespace bench::stats {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// Looks that share most of their samples mostly err together. All those of a measurement miss no
// more often than so many separate ones would, as the tests show by simulation.
constexpr double looks_worth = 15;

// In release 0.1.0, the early looks and the last one split the error rate.
constexpr double early_share = 0.5;

double t_radius(double degrees_of_freedom, double alpha) {
  // Boost's start-up code for long double fails under Valgrind, which has no such type.
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDouble> distribution(degrees_of_freedom);
  return quantile(complement(distribution, alpha / 2));
}

// The scale-invariant confidence sequence for a normal mean of unknown variance, in standard
// errors. It holds at every n at once, so it may be looked at after each sample.
double sequence_radius(double n, double alpha) {
  constexpr double prior_precision = 1;  // tightest at about ten samples
  const double total = n + prior_precision;
  const double root = std::pow(alpha * alpha * prior_precision / total, 1 / n);
  const double denominator = root * total - prior_precision;
  if (denominator <= 0) return infinity;
  return std::sqrt((n - 1) * total * (1 - root) / denominator);
}

// The error rate of one t interval.
double alpha_for(Stopping stopping, double alpha) {
  if (stopping == Stopping::at_a_look) return alpha / looks_worth;
  return stopping == Stopping::fixed ? alpha : alpha * (1 - early_share);
}

double radius(double count, double alpha, Stopping stopping) {
  if (stopping == Stopping::early) return sequence_radius(count, alpha * early_share);
  return t_radius(count - 1, alpha_for(stopping, alpha));
}

double square(double x) { return x * x; }

}  // namespace

Estimate mean_estimate(std::span<const double> values) {
  const auto n = static_cast<double>(values.size());
  return {mean(values), std::sqrt(variance(values) / n), n};
}

// Yuen's standard error: the spread of the values after the ends were pulled in.
Estimate trimmed_mean_estimate(std::span<const double> values, double share_at_each_end) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  const auto n = static_cast<double>(sorted.size());
  const auto cut = static_cast<std::size_t>(n * share_at_each_end);
  const auto kept = std::span(sorted).subspan(cut, sorted.size() - 2 * cut);
  for (double& value : sorted) value = std::clamp(value, kept.front(), kept.back());

  const auto count = static_cast<double>(kept.size());
  return {mean(kept), std::sqrt(variance(sorted) * (n - 1) / (count * (count - 1))), count};
}

Interval interval_of(const Estimate& estimate, double alpha, Stopping stopping) {
  const double errors = radius(estimate.count, alpha, stopping);
  if (std::isinf(errors)) return {-infinity, infinity};
  return {estimate.value - errors * estimate.standard_error,
          estimate.value + errors * estimate.standard_error};
}

// Fieller's interval: every r for which a t test accepts that subject - r * baseline has mean 0.
Interval ratio_of_means_interval(std::span<const double> baseline, std::span<const double> subject,
                                 bool paired, double alpha, Stopping stopping) {
  alpha = alpha_for(stopping, alpha);
  const Estimate below = mean_estimate(baseline);
  const Estimate above = mean_estimate(subject);
  if (below.value == 0) {
    const bool positive = interval_of(above, alpha, Stopping::fixed).low > 0;
    return {positive ? infinity : 0, infinity};
  }

  // In units of the baseline's mean, so that no square overflows.
  const double ratio = above.value / below.value;
  const double below_variance = square(below.standard_error / below.value);
  const double above_variance = square(above.standard_error / below.value);
  const double shared =
      paired ? covariance(baseline, subject) / below.count / square(below.value) : 0;

  double freedom = std::min(below.count, above.count) - 1;
  const double scaled_variance = square(ratio) * below_variance;
  if (!paired && above_variance + scaled_variance > 0) {  // Welch and Satterthwaite
    const double share = above_variance / (above_variance + scaled_variance);
    freedom = 1 / (square(share) / (above.count - 1) + square(1 - share) / (below.count - 1));
  }

  const double t2 = square(t_radius(freedom, alpha));
  const double a = 1 - t2 * below_variance;
  const double b = ratio - t2 * shared;
  const double c = square(ratio) - t2 * above_variance;
  const double sum = b + std::sqrt(std::max(b * b - a * c, 0.0));
  // Where the baseline's mean may be zero (a <= 0), the ratio has no upper bound.
  const double high = a > 0 ? sum / a : infinity;
  return {c > 0 ? std::min(c / sum, ratio) : 0, std::max(high, ratio)};
}

}  // namespace bench::stats
