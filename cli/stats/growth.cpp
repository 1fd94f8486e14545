#include "stats/growth.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/descriptive.hpp"

namespace bench::stats {
namespace {

double work_at(Complexity complexity, double n) {
  const double log_n = std::max(std::log2(n), 1.0);
  return std::array{
      1.0, log_n, n, n * log_n, n * n, n * n * n}[static_cast<std::size_t>(complexity)];
}

// The k of time = c * (work + k), by least squares on relative errors, so that each size counts
// alike. It is capped at the middle size's work: else a steep class plus a large constant would
// explain a single step at the end, such as running out of cache.
template <class Work>
double fixed_work(std::span<const GrowthPoint> points, Work work) {
  double uu = 0, uv = 0, vv = 0, u_sum = 0, v_sum = 0;
  for (const auto& [size, time] : points) {
    const double u = 1 / time;
    const double v = work(size) / time;
    uu += u * u;
    uv += u * v;
    vv += v * v;
    u_sum += u;
    v_sum += v;
  }
  const double constant = u_sum * vv - v_sum * uv;
  const double slope = v_sum * uu - u_sum * uv;
  const double cap = work(points[(points.size() - 1) / 2].size);
  return slope > 0 ? std::clamp(constant / slope, 0.0, cap) : cap;
}

template <class Work>
double error_of(std::span<const GrowthPoint> points, Work work) {
  const double fixed = fixed_work(points, work);
  std::vector<double> residuals;
  residuals.reserve(points.size());
  for (const auto& [size, time] : points) {
    residuals.push_back(std::log(time / (work(size) + fixed)));
  }
  return std::expm1(std::sqrt(variance(residuals)));
}

GrowthFit fit_class(std::span<const GrowthPoint> points, Complexity complexity) {
  return {complexity, error_of(points, [&](double n) { return work_at(complexity, n); })};
}

// Between n and n log n, where a linear scan lands as it outgrows one cache after another.
double scan_through_caches(double n) { return n * std::sqrt(work_at(Complexity::logarithmic, n)); }

}  // namespace

std::optional<GrowthFit> fit_growth(std::span<const GrowthPoint> points) {
  constexpr double worst_error = 0.2;
  constexpr double flat_error = 0.05;
  constexpr double least_lead = 1.5;

  if (points.size() < fewest_growth_sizes ||
      points.back().size < narrowest_growth_range * points.front().size) {
    return std::nullopt;
  }
  std::array<GrowthFit, names_of(Complexity{}).size()> fits;
  for (std::size_t i = 0; i < fits.size(); ++i)
    fits[i] = fit_class(points, static_cast<Complexity>(i));
  // A logarithm over a few sizes is nearly flat too, so a constant need not beat it.
  if (fits[0].error <= flat_error) return GrowthFit{Complexity::constant, fits[0].error, true};
  std::ranges::sort(fits, {}, &GrowthFit::error);

  GrowthFit best = fits[0];
  double rival = fits[1].error;
  if (best.closest == Complexity::linearithmic) {
    rival = std::min(rival, error_of(points, scan_through_caches));
  }
  best.clear = best.error <= worst_error && rival >= least_lead * best.error;
  return best;
}

}  // namespace bench::stats
