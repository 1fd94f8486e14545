#pragma once

#include <string>

#include "results/report.hpp"

namespace bench {

// The axis on which a report's intervals are drawn. The margin always takes the middle quarter and
// the rest is compressed, so that +2% and 40 times can both be read against it.
class RatioAxis {
 public:
  explicit RatioAxis(const Report& report);

  // The same, around the margin of that test.
  [[nodiscard]] RatioAxis of(const Comparison& comparison) const;

  // From -1, the fastest, to 1, the slowest.
  [[nodiscard]] double position(double ratio) const;
  [[nodiscard]] double margin_position() const { return position(1 + margin_); }

  // In characters; empty where there is no ratio.
  [[nodiscard]] std::string plot(const Judgement& judgement) const;

 private:
  RatioAxis(double margin, double reach);

  double margin_;
  double reach_;  // logarithms: of a ratio beyond all of the report's
  double inner_;  // of the ratios at the ends of the middle quarter, and of the axis
  double outer_;
};

}  // namespace bench
