#include "report/pair_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/figures.hpp"
#include "report/units.hpp"
#include "results/summary.hpp"

namespace bench {
namespace {

// Both sides take the unit of the slower one, unless that would bury a mean in zeros.
Unit pair_unit(double mean_ns, double slower_mean_ns) {
  const Unit shared = time_unit_for(slower_mean_ns);
  return mean_ns == 0 || mean_ns >= shared.size / 100 ? shared : time_unit_for(mean_ns);
}

void add_context(std::vector<std::string>& lines, const Report& report, const Style& style) {
  const Comparison* comparison = &report.comparisons.front();
  const Result& subject = report.results[comparison->subject];
  const Result& baseline = report.results[comparison->baseline];
  const auto add = [&](std::string_view heading, const std::string& change) {
    if (!change.empty())
      lines.push_back(fmt::format("{}, baseline → subject: {}", heading, change));
  };
  if (claim_of(report) && !std::isnan(comparison->judgement.ratio)) {
    lines.push_back("Change:   " + change_text(comparison->judgement.ratio));
  }
  if (!subject.label.empty()) lines.push_back("Label:    " + subject.label);
  for (const Throughput& throughput : shown_throughputs) {
    add(throughput.heading, throughput_change_text(throughput, baseline, subject));
  }
  for (const Metric& metric : metrics_to_show(report, style, {&comparison, 1})) {
    add(metric.heading, metric_change_text(metric, baseline, subject));
  }
}

}  // namespace

std::vector<std::string> pair_report(const Report& report, const Style& style) {
  const Comparison& comparison = report.comparisons.front();
  const Labels labels(report);
  const Result& subject = report.results[comparison.subject];
  const Result& baseline = report.results[comparison.baseline];
  const Summary of_subject = summarize(subject);
  const Summary of_baseline = summarize(baseline);
  const double slower = std::max(of_subject.mean_ns.value_or(0), of_baseline.mean_ns.value_or(0));
  const Metric* metric = deciding_metric(report);
  const Judgement& judgement = comparison.judgement;

  const std::string rule(60, '-');
  std::vector<std::string> lines{rule};
  const auto add_side = [&](const Result& result, const Summary& summary) {
    lines.push_back("Statistics for " + labels.of(result));
    if (metric) {
      lines.push_back(fmt::format("{}: {}", metric->name, value_cell(result, metric).text));
      if (!summary.mean_ns) return;
    }
    if (!summary.mean_ns) return lines.push_back("Mean:     " + value_cell(result, nullptr).text);
    const Unit unit = pair_unit(*summary.mean_ns, slower);
    lines.push_back("Mean:     " + duration_text(*summary.mean_ns, unit));
    lines.push_back("Std dev.: " +
                    (summary.stddev_ns ? duration_text(*summary.stddev_ns, unit) : "unknown"));
  };
  add_side(subject, of_subject);
  add_side(baseline, of_baseline);
  if (!std::isnan(judgement.ratio)) {
    lines.push_back(fmt::format("{} took {} times the {} of {}", labels.of(subject),
                                ratio_text(judgement.ratio), metric ? metric->name : "time",
                                labels.of(baseline)));
  }
  lines.push_back(rule);

  if (judgement.interval) {
    lines.push_back(fmt::format("Interval: {} at {:g}% confidence",
                                ratio_interval_text(*judgement.interval),
                                100 * judgement.confidence));
  }
  lines.push_back(fmt::format("Verdict:  {}", verdict_cell(judgement).text));
  add_context(lines, report, style);
  return lines;
}

}  // namespace bench
