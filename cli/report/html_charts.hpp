#pragma once

#include <vector>

#include "report/output.hpp"
#include "report/ratio_axis.hpp"
#include "results/sweep.hpp"

// The charts of the HTML report: inline SVG, which report.css colours.
namespace bench {

void draw_interval(Output& out, const RatioAxis& axis, const Judgement& judgement);

// Histograms on one axis: the baseline's, if there is one, above the subject's.
void draw_distribution(Output& out, const Result* baseline, const Result& subject);

void draw_curves(Output& out, const std::vector<Sweep>& sweeps);

}  // namespace bench
