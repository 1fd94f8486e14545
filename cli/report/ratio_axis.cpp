#include "report/ratio_axis.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

double reach_of(const Report& report) {
  double reach = 0;
  for (const Comparison& comparison : report.comparisons) {
    const double distance = std::abs(std::log(comparison.judgement.ratio));
    if (std::isfinite(distance)) reach = std::max(reach, 1.2 * distance);
  }
  return reach;
}

}  // namespace

RatioAxis::RatioAxis(const Report& report)
    : RatioAxis(report.criteria.value_or(Criteria{}).margin, reach_of(report)) {}

RatioAxis::RatioAxis(double margin, double reach)
    : margin_(margin),
      reach_(reach),
      inner_(std::log1p(margin_ > 0 ? margin_ : Criteria{}.margin)),
      outer_(std::max(8 * inner_, reach)) {}

RatioAxis RatioAxis::of(const Comparison& comparison) const {
  return {comparison.margin.value_or(margin_), reach_};
}

double RatioAxis::position(double ratio) const {
  constexpr double middle = 0.25;
  const double log_ratio = std::log(std::max(ratio, 0.0));
  // The margin reaches from 1 - m to 1 + m, which is not quite symmetrical in logarithms.
  const bool faster = log_ratio < 0 && margin_ > 0 && margin_ < 1;
  const double margins =
      log_ratio / (faster ? std::log1p(-margin_) : std::copysign(inner_, log_ratio));
  const double distance =
      margins <= 1 ? middle * margins
                   : middle + (1 - middle) * std::log(margins) / std::log(outer_ / inner_);
  return std::copysign(std::min(1.0, distance), log_ratio);
}

std::string RatioAxis::plot(const Judgement& judgement) const {
  if (std::isnan(judgement.ratio)) return "";
  constexpr long half_width = 8;
  const long margin = std::lround(half_width * margin_position());
  // Only a ratio beyond the margin is drawn beyond its mark, and only one within is drawn within.
  const auto cell_of = [&](double ratio) {
    const double place = position(ratio);
    const long distance = std::lround(half_width * std::abs(place));
    const long cell = std::abs(place) > margin_position()
                          ? std::max(distance, margin + 1)
                          : std::min(distance, std::max(margin - 1, 0L));
    return place < 0 ? -cell : cell;
  };
  const auto interval =
      judgement.interval.value_or(stats::Interval{judgement.ratio, judgement.ratio});
  const long low = cell_of(interval.low);
  const long point = cell_of(judgement.ratio);
  const long high = cell_of(interval.high);

  std::string plot;
  for (long cell = -half_width; cell <= half_width; ++cell) {
    const bool covered = low <= cell && cell <= high;
    if (cell == point) {
      plot += "●";
    } else if (std::abs(cell) == margin) {
      plot += covered ? "┼" : "│";
    } else {
      plot += covered ? "─" : " ";
    }
  }
  return plot;
}

}  // namespace bench
