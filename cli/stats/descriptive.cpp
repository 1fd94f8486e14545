#include "stats/descriptive.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

namespace bench::stats {

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance(std::span<const double> values) { return covariance(values, values); }

double covariance(std::span<const double> xs, std::span<const double> ys) {
  const double mean_x = mean(xs);
  const double mean_y = mean(ys);
  // The extra precision makes short lists come out exactly rounded.
  long double sum = 0;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    sum += static_cast<long double>(xs[i] - mean_x) * (ys[i] - mean_y);
  }
  return static_cast<double>(sum / static_cast<long double>(xs.size() - 1));
}

double median(std::vector<double> values) {
  const auto upper = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), upper, values.end());
  if (values.size() % 2 == 1) return *upper;
  return (*upper + *std::max_element(values.begin(), upper)) / 2;
}

double middle_mean(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t cut = (values.size() + 1) / 4;
  return mean(std::span(values).subspan(cut, values.size() - 2 * cut));
}

Interval middle_half(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t cut = (values.size() - 1) / 4;
  return {values[cut], values[values.size() - 1 - cut]};
}

}  // namespace bench::stats
