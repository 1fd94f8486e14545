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

// Noise in one side's lone runs can mask a cost in the other's. So before an answer stands, a
// paired run must agree too, with room for the luck of a single pair. Outside a gate, it is enough
// that each lone run took as long as its side's quick turns.
bool is_unmasked(const Rung& rung, const Witnesses& witnesses, std::size_t side, bool is_gate) {
  constexpr double tolerance = threshold::lone_time_tolerance;
  const auto is_like_turns = [&](std::size_t one) {
    const double quick = stats::middle_half(rung.sides[one].costs()).low;
    return std::abs(stats::median(witnesses.alone.sides[one].costs()) - quick) <= tolerance * quick;
  };
  if (witnesses.paired.size() == 0)
    return !rung.sides[side].is_settled || (!is_gate && is_like_turns(0) && is_like_turns(side));
  const auto turns = figures_of({&rung}, side);
  const auto [low, high] = stats::middle_half(turns);
  return agree(turns, figures_of({&witnesses.paired}, side), std::max(tolerance, high / low - 1));
}

}  // namespace

std::vector<double> Rung::Side::costs() const {
  std::vector<double> costs(samples.size());
  std::ranges::transform(samples, costs.begin(), &Sample::cost);
  return costs;
}

Step choose_rung(std::span<const Rung> ladder, const Witnesses& witnesses,
                 const Criteria& criteria) {
  const std::size_t top = ladder.size() - 1;
  const std::size_t sides = witnesses.alone.sides.size();
  if (witnesses.alone.size() == 0) return {};
  const auto long_runs = [&](std::size_t side) {
    return figures_of({&witnesses.alone, &ladder[top]}, side);
  };
  for (std::size_t index = 0; index < top; ++index) {
    const Rung& rung = ladder[index];
    if (!rung.has_enough) return {index, nullptr};
    bool ratios_agree = true;
    bool pairs_agree = true;
    for (std::size_t side = 1; side < sides; ++side) {
      const auto runs = long_runs(side);
      const auto turns = figures_of({&rung}, side);
      const double tolerance = ratio_tolerance_for(stats::median(runs), criteria);
      ratios_agree =
          ratios_agree && !hides_large_cost(turns, runs) && agree(turns, runs, tolerance);
      pairs_agree = pairs_agree && is_unmasked(rung, witnesses, side, criteria.claim.has_value());
    }
    const auto times = figures_of({&rung}, 0);
    const bool times_agree = sides == 1
                                 ? agree(times, long_runs(0), threshold::lone_time_tolerance) &&
                                       !hides_large_cost(times, long_runs(0))
                                 : agree(times, long_runs(0), threshold::compared_time_tolerance);
    // Turns that cost more than long runs hide no work, so the longest may still give the ratio.
    const double scale = times_agree ? 1 : stats::median(long_runs(0)) / stats::median(times);
    if (!(ratios_agree && times_agree) && witnesses.alone.size() < threshold::witnesses)
      return {index};
    // Where the ratio itself depends on the length, longer turns might only come near it.
    if (!ratios_agree) break;
    if (!times_agree && !(index + 1 == top && sides > 1 && scale < 1)) continue;
    if (pairs_agree) return {index, nullptr, scale};
    if (witnesses.paired.size() < threshold::witnesses) return {index, &Witnesses::paired};
    break;
  }
  return {top, nullptr};
}

}  // namespace bench
