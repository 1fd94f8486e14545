#include "measure/symptoms.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/descriptive.hpp"

namespace bench {
namespace {

constexpr std::size_t neighbourhood = 16;

// The level of each whole stretch; the last takes in what is left over.
std::vector<double> stretch_levels(std::span<const double> costs, std::size_t stretch) {
  std::vector<double> levels;
  while (!costs.empty()) {
    const auto part = costs.first(costs.size() < 2 * stretch ? costs.size() : stretch);
    levels.push_back(stats::middle_mean({part.begin(), part.end()}));
    costs = costs.subspan(part.size());
  }
  return levels;
}

}  // namespace

double departure(double cost, double reference) { return reference > 0 ? cost / reference - 1 : 0; }

double burst_share(std::span<const double> costs) {
  const auto levels = stretch_levels(costs, neighbourhood);
  double all = 0;
  double large = 0;  // more than a timer interrupt adds to a slice
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const double level = levels[std::min(i / neighbourhood, levels.size() - 1)];
    const double excess = departure(costs[i], level);
    all += excess / static_cast<double>(costs.size());
    if (excess > 1) large += excess / static_cast<double>(costs.size());
  }
  return all > agreement || large > agreement / 2 ? std::max(all, large) : 0;
}

double wander(std::span<const double> costs, std::size_t stretch) {
  auto levels = stretch_levels(costs, stretch);
  if (levels.size() < 2 || std::ranges::min(levels) <= 0) return 0;
  for (double& level : levels) level = std::log(level);
  return std::sqrt(stats::variance(levels));
}

std::vector<double> typical_gaps(const std::vector<std::vector<double>>& looks) {
  std::vector<double> typical;
  for (std::size_t side = 0; side < looks[0].size(); ++side) {
    std::vector<double> seen;
    seen.reserve(looks.size());
    for (const auto& gaps : looks) seen.push_back(side == 0 ? gaps[0] : gaps[side] - gaps[0]);
    typical.push_back(stats::median(seen) + (side == 0 ? 0 : typical[0]));
  }
  return typical;
}

std::size_t settling_point(std::span<const double> costs, double settled) {
  const auto levels = stretch_levels(costs, neighbourhood);
  const auto last_apart = std::find_if(levels.rbegin(), levels.rend(), [&](double level) {
    return std::abs(departure(level, settled)) > agreement / 2;
  });
  if (last_apart == levels.rbegin()) return costs.size();
  return static_cast<std::size_t>(levels.rend() - last_apart) * neighbourhood;
}

}  // namespace bench
