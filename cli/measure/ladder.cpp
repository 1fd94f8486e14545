#include "measure/ladder.hpp"

#include <algorithm>
#include <cmath>

#include "measure/thresholds.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

// The baseline's costs, or another side's ratios to them.
std::vector<double> figures_of(std::initializer_list<const Rung*> rungs, std::size_t side) {
  std::vector<double> figures;
  for (const Rung* rung : rungs) {
    const auto& samples = rung->sides[side].samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const double baseline = side == 0 ? 1 : rung->sides[0].samples[i].cost;
      figures.push_back(baseline > 0 ? samples[i].cost / baseline : 1);
    }
  }
  return figures;
}

// Long runs disagree if they stand apart from the turns, and the typical one does so by more than
// the tolerance. Middle halves are compared, since a rare kind of process is seldom among a few
// long runs, and since a noisy test then gets more room by itself.
bool agree(const std::vector<double>& turns, const std::vector<double>& runs, double tolerance) {
  const stats::Interval usual = stats::middle_half(turns);
  const stats::Interval seen = stats::middle_half(runs);
  const double typical = stats::median(runs);
  return (seen.low <= usual.high && usual.low <= seen.high) ||
         (usual.low / (1 + tolerance) <= typical && typical <= usual.high * (1 + tolerance));
}

// A large cost that only some long runs meet, and no turn, must not be outvoted by the others.
// Noise strikes either side, so it is allowed as far above the turns as it has gone below them.
bool hides_large_cost(const std::vector<double>& turns, const std::vector<double>& runs) {
  constexpr double large = 1 + threshold::compared_time_tolerance;
  const stats::Interval usual = stats::middle_half(turns);
  const double worst = std::ranges::max(runs);
  const double noise = std::max(usual.low / std::ranges::min(runs), 1.0);
  const auto is_like_worst = [&](double turn) {
    return worst / large < turn && turn < worst * large;
  };
  return stats::mean(runs) > large * noise * usual.high &&
         std::ranges::none_of(turns, is_like_worst);
}

// A gate needs no second opinion on a small gap where the long runs pass as well.
double ratio_tolerance_for(double typical_run, const Criteria& criteria) {
  using namespace threshold;
  const bool passes = criteria.claim == Claim::as_fast_as && typical_run <= 1 + criteria.margin;
  return passes ? std::clamp(2 * criteria.margin, ratio_tolerance, compared_time_tolerance)
                : std::clamp(criteria.margin / 2, ratio_tolerance, 2 * ratio_tolerance);
}

}  // namespace

std::vector<double> Rung::Side::costs() const {
  std::vector<double> costs(samples.size());
  std::ranges::transform(samples, costs.begin(), &Sample::cost);
  return costs;
}

Step choose_rung(std::span<const Rung> ladder, const Rung& witnesses, const Criteria& criteria) {
  const std::size_t top = ladder.size() - 1;
  const std::size_t sides = witnesses.sides.size();
  if (witnesses.size() == 0) return {};
  const auto long_runs = [&](std::size_t side) {
    return figures_of({&witnesses, &ladder[top]}, side);
  };
  for (std::size_t index = 0; index < top; ++index) {
    const Rung& rung = ladder[index];
    if (!rung.has_enough) return {index, false};
    bool ratios_agree = true;
    for (std::size_t side = 1; side < sides; ++side) {
      const auto runs = long_runs(side);
      const auto turns = figures_of({&rung}, side);
      ratios_agree = ratios_agree && !hides_large_cost(turns, runs) &&
                     agree(turns, runs, ratio_tolerance_for(stats::median(runs), criteria));
    }
    const auto times = figures_of({&rung}, 0);
    const bool times_agree = sides == 1
                                 ? agree(times, long_runs(0), threshold::lone_time_tolerance) &&
                                       !hides_large_cost(times, long_runs(0))
                                 : agree(times, long_runs(0), threshold::compared_time_tolerance);
    if (ratios_agree && times_agree) return {index, false};
    if (witnesses.size() < threshold::witnesses) return {index, true};
    // Where the ratio itself depends on the length, longer turns might only come near it.
    if (!ratios_agree) break;
    // Turns that cost more than long runs hide no work, so the longest may still give the ratio.
    const double scale = stats::median(long_runs(0)) / stats::median(times);
    if (index + 1 == top && sides > 1 && scale < 1) return {index, false, scale};
  }
  return {top, false};
}

}  // namespace bench
