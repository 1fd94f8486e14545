#pragma once

#include <span>

#include "report/output.hpp"
#include "report/ratio_axis.hpp"
#include "results/metrics.hpp"
#include "results/sweep.hpp"

// The charts of the HTML report: inline SVG, which report.css colours.
namespace bench {

void draw_interval(Output& out, const RatioAxis& axis, const Judgement& judgement);

// Histograms on one axis: the baseline's, if there is one, above the subject's.
void draw_distribution(Output& out, const Result* baseline, const Result& subject);

// The time of one element, by size.
void draw_curves(Output& out, std::span<const Sweep* const> sweeps);

// Costs are in that metric or, without one, times.
void draw_flame_graph(Output& out, const Explanation& explanation, const Metric* metric);

// A chart for each test that has a step or an open range, or for each that has neither.
enum class Changed { no, yes };
void draw_levels(Output& out, const History& history, Changed changed);

}  // namespace bench
