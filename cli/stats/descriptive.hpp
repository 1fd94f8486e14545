#pragma once

#include <span>
#include <vector>

#include "stats/interval.hpp"

namespace bench::stats {

// Each needs at least one value, and the second moments need two.
double mean(std::span<const double> values);
double variance(std::span<const double> values);  // divided by n - 1
double covariance(std::span<const double> xs, std::span<const double> ys);
double median(std::vector<double> values);
double middle_mean(std::vector<double> values);    // without the lowest and the highest quarter
Interval middle_half(std::vector<double> values);  // the ends of what is left, rounded outwards

}  // namespace bench::stats
