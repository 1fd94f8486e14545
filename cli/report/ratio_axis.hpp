#pragma once

#include <string>

#include "results/report.hpp"

namespace bench {

// The axis on which a report's intervals are drawn. The margin always takes the middle quarter and
// the rest is compressed, so that +2% and 40 times can both be read against it.
class RatioAxis {
 public:
  explicit RatioAxis(const Report& report);

  // From -1, the fastest, to 1, the slowest.
  [[nodiscard]] double position(double ratio) const;
  [[nodiscard]] double margin_position() const { return position(1 + margin_); }

  // In characters; empty where there is no ratio.
  [[nodiscard]] std::string plot(const Judgement& judgement) const;

 private:
  double margin_;
  double inner_;  // logarithms of the ratios at the ends of the middle quarter, and of the axis
  double outer_;
};

}  // namespace bench
