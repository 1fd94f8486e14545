#include "report/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "report/figures.hpp"
#include "report/units.hpp"
#include "results/gate.hpp"
#include "results/names.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

// Twice as many of something that hardly ever happens explains nothing.
double smallest_change_that_matters(const Metric& metric) {
  if (metric.noise == 0) return 0.01;
  if (metric.unit == Metric::Unit::bytes) return 1e6;
  return metric.per_iteration ? 1 : 0;
}

bool sides_differ(const Report& report, const Comparison& comparison, const Metric& metric) {
  const auto before = figure_of(report.results[comparison.baseline].metrics, metric.name);
  const auto after = figure_of(report.results[comparison.subject].metrics, metric.name);
  if (!before || !after) return false;
  const double change = std::abs(*after - *before);
  return change > metric.noise * std::min(*before, *after) &&
         change >= smallest_change_that_matters(metric);
}

std::string arrow_text(const std::string& before, const std::string& after) {
  return before == after ? before : before + " → " + after;
}

}  // namespace

Labels::Labels(const Report& report) {
  uses_.reserve(report.results.size());
  for (const Result& result : report.results) ++uses_[result.name];
}

bool Labels::needs_operand(const Result& result) const {
  return uses_.at(result.name) > 1 && result.operand != result.name;
}

std::string Labels::of(const Result& result) const {
  return needs_operand(result) ? fmt::format("{} ({})", result.name, result.operand) : result.name;
}

Cell value_cell(const Result& result, const Metric* metric) {
  if (result.status == Status::failed) return {"failed", Tone::bad};
  if (result.status == Status::skipped) return {"skipped", Tone::unsure};
  if (metric) return {metric_text(*metric, figure_of(result.metrics, metric->name))};
  if (result.samples_ns.empty()) return {"no rate", Tone::unsure};
  return {duration_text(stats::mean(result.samples_ns))};
}

Cell verdict_cell(const Judgement& judgement) {
  // A claim needs only one end of the interval, and so can be settled before the verdict is.
  if (judgement.verdict == Verdict::undecided && judgement.passed) {
    return {*judgement.passed ? "not slower" : "not faster"};
  }
  constexpr std::array tones{Tone::plain, Tone::good, Tone::bad, Tone::unsure};
  return {std::string(name_of(judgement.verdict)),
          tones[static_cast<std::size_t>(judgement.verdict)]};
}

Cell claim_cell(const Judgement& judgement) {
  if (!judgement.passed) return {"undecided", Tone::unsure};
  return *judgement.passed ? Cell{"passed", Tone::good} : Cell{"FAILED", Tone::bad};
}

std::vector<Metric> metrics_to_show(const Report& report, const Style& style,
                                    std::span<const Comparison* const> comparisons) {
  std::vector<Metric> shown;
  for (const Metric& metric : known_metrics) {
    const auto differs = [&](const Comparison* c) { return sides_differ(report, *c, metric); };
    if (&metric == deciding_metric(report)) continue;
    if (style.details ? is_recorded(report, metric) : std::ranges::any_of(comparisons, differs)) {
      shown.push_back(metric);
    }
  }
  return shown;
}

std::string metric_change_text(const Metric& metric, const Result& baseline,
                               const Result& subject) {
  return arrow_text(metric_text(metric, figure_of(baseline.metrics, metric.name)),
                    metric_text(metric, figure_of(subject.metrics, metric.name)));
}

std::string throughput_change_text(const Throughput& throughput, const Result& baseline,
                                   const Result& subject) {
  const auto before = figure_of(baseline.counters, throughput.counter);
  const auto after = figure_of(subject.counters, throughput.counter);
  return before && after ? arrow_text(throughput.text(*before), throughput.text(*after)) : "";
}

std::string why_unchecked(const Report& report, const Comparison& comparison) {
  const bool has_failed = report.results[comparison.baseline].status == Status::failed ||
                          report.results[comparison.subject].status == Status::failed;
  return has_failed ? "" : why_not_measured(report, comparison);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string list_text(const std::vector<std::string>& items, std::size_t limit) {
  const auto shown = std::span(items).first(std::min(limit, items.size()));
  std::string text = fmt::format("{}", fmt::join(shown, ", "));
  if (shown.size() < items.size()) text += fmt::format(" and {} more", items.size() - shown.size());
  return text;
}

}  // namespace bench
