#include "measure/ladder.hpp"

#include <algorithm>
#include <cmath>

#include "measure/thresholds.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

// The baseline's costs, or another side's ratios to them.
void add_figures(std::vector<double>& figures, const Rung& rung, std::size_t side) {
  const auto& samples = rung.sides[side].samples;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double baseline = side == 0 ? 1 : rung.sides[0].samples[i].cost;
    figures.push_back(baseline > 0 ? samples[i].cost / baseline : 1);
  }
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

double tolerance_for(std::size_t side, std::size_t sides, double margin) {
  using namespace threshold;
  if (side != 0) return std::clamp(margin / 2, ratio_tolerance, 2 * ratio_tolerance);
  return sides == 1 ? lone_time_tolerance : compared_time_tolerance;
}

}  // namespace

std::vector<double> Rung::Side::costs() const {
  std::vector<double> costs(samples.size());
  std::ranges::transform(samples, costs.begin(), &Sample::cost);
  return costs;
}

Step choose_rung(std::span<const Rung> ladder, const Rung& witnesses, double margin) {
  const std::size_t top = ladder.size() - 1;
  if (witnesses.size() == 0) return {};
  for (std::size_t index = 0; index < top; ++index) {
    const Rung& rung = ladder[index];
    if (!rung.has_enough) return {index, false};
    const auto agrees = [&](std::size_t side) {
      std::vector<double> turns;
      std::vector<double> runs;
      add_figures(turns, rung, side);
      add_figures(runs, witnesses, side);
      add_figures(runs, ladder[top], side);
      return agree(turns, runs, tolerance_for(side, rung.sides.size(), margin));
    };
    bool ratios_agree = true;
    for (std::size_t side = 1; side < rung.sides.size(); ++side) {
      ratios_agree = ratios_agree && agrees(side);
    }
    if (ratios_agree && agrees(0)) return {index, false};
    if (witnesses.size() < threshold::witnesses) return {index, true};
    // Where the ratio itself depends on the length, longer turns might only come near it.
    if (!ratios_agree) break;
  }
  return {top, false};
}

}  // namespace bench
