#include "report/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>

#include "report/figures.hpp"
#include "report/units.hpp"
#include "results/gate.hpp"
#include "results/names.hpp"
#include "results/summary.hpp"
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

template <class Items, class OperandOf>
std::string operands_text(const Items& items, OperandOf operand_of) {
  std::unordered_set<std::string_view> seen;
  std::vector<std::string> operands;
  for (const auto& item : items) {
    const std::string& operand = operand_of(item);
    if (seen.insert(operand).second) operands.push_back(operand);
  }
  return list_text(operands, 4);
}

std::string clock_text(const Report& report) {
  if (mixes_clocks(report)) return "wall and CPU";
  auto timed = std::ranges::find_if(report.results, has_time);
  if (timed == report.results.end()) timed = report.results.begin();
  return timed->clock == Clock::cpu ? "CPU" : "wall";
}

Cell verdict_tally(const Report& report) {
  Cell tally;
  std::vector<std::string> parts;
  for (const Verdict verdict :
       {Verdict::slower, Verdict::faster, Verdict::undecided, Verdict::same}) {
    const auto count = std::ranges::count(report.comparisons, verdict,
                                          [](const Comparison& c) { return c.judgement.verdict; });
    if (count == 0) continue;
    if (parts.empty()) tally.tone = verdict_cell({verdict}).tone;
    parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  tally.text = fmt::format("{}", fmt::join(parts, ", "));
  return tally;
}

Cell claim_tally(const Report& report, Claim claim) {
  const auto count = [&](std::optional<bool> passed) {
    return std::ranges::count(report.comparisons, passed,
                              [](const Comparison& c) { return c.judgement.passed; });
  };
  Tone tone = count(std::nullopt) > 0 || report.partial ? Tone::unsure : Tone::good;
  if (count(false) > 0) tone = Tone::bad;
  return {fmt::format("{}: {} failed, {} undecided, {} passed", name_of(claim), count(false),
                      count(std::nullopt), count(true)),
          tone};
}

Cell status_tally(const Report& report) {
  const std::size_t total = report.results.size();
  Cell tally{fmt::format("{} {}", total, total == 1 ? "test" : "tests")};
  for (const Status status : {Status::failed, Status::skipped}) {
    const auto count = std::ranges::count(report.results, status, &Result::status);
    if (count == 0) continue;
    tally.text += fmt::format(", {} {}", count, name_of(status));
    if (status == Status::failed) tally.tone = Tone::bad;
  }
  return tally;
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
  constexpr std::array tones{Tone::plain, Tone::good, Tone::bad, Tone::unsure};
  return {std::string(name_of(judgement.verdict)),
          tones[static_cast<std::size_t>(judgement.verdict)]};
}

Cell claim_cell(const Judgement& judgement) {
  if (!judgement.passed) return {"undecided", Tone::unsure};
  return *judgement.passed ? Cell{"passed", Tone::good} : Cell{"FAILED", Tone::bad};
}

std::vector<Metric> metrics_to_show(const Report& report, const Style& style) {
  std::vector<Metric> shown;
  for (const Metric& metric : known_metrics) {
    const auto differs = [&](const Comparison& c) { return sides_differ(report, c, metric); };
    if (&metric == deciding_metric(report)) continue;
    if (style.details ? is_recorded(report, metric)
                      : std::ranges::any_of(report.comparisons, differs)) {
      shown.push_back(metric);
    }
  }
  return shown;
}

std::string metric_change_text(const Metric& metric, const Result& baseline,
                               const Result& subject) {
  std::string before = metric_text(metric, figure_of(baseline.metrics, metric.name));
  const std::string after = metric_text(metric, figure_of(subject.metrics, metric.name));
  if (before == after) return before;
  return before + " → " + after;
}

Cell headline(const Report& report, const Comparison& comparison, const Labels& labels) {
  const Judgement& judgement = comparison.judgement;
  const Result& subject = report.results[comparison.subject];
  const Result& baseline = report.results[comparison.baseline];
  const auto claim = claim_of(report);
  const std::string relation = claim == Claim::as_fast_as ? "as fast as" : "faster than";

  std::optional<bool> holds = judgement.passed;
  if (!claim && judgement.verdict != Verdict::undecided)
    holds = judgement.verdict == Verdict::faster;
  std::string verb = "may or may not be " + relation;
  if (holds) {
    verb = (*holds ? "was " : "was NOT ") + relation;
  } else if (!has_figures(subject) || !has_figures(baseline)) {
    verb = "could not be compared with";
  }

  std::string text = fmt::format("{} {} {}", labels.of(subject), verb, labels.of(baseline));
  if (const Metric* metric = deciding_metric(report)) text += fmt::format(", by {}", metric->name);
  if (!judgement.unit.empty()) text += fmt::format(", for equal {}", judgement.unit);
  return {text, (claim ? claim_cell(judgement) : verdict_cell(judgement)).tone};
}

Cell headline(const Report& report) {
  if (report.comparisons.empty()) return status_tally(report);
  const auto claim = claim_of(report);
  Cell answer = claim ? claim_tally(report, *claim) : verdict_tally(report);
  const auto add_trouble = [&](auto count, std::string_view what) {
    if (count == 0) return;
    answer = {fmt::format("{}; {} {} {}", answer.text, count, count == 1 ? "test" : "tests", what),
              Tone::bad};
  };
  if (report.comparisons.size() == 1) {
    answer = headline(report, report.comparisons.front(), Labels(report));
  } else {
    add_trouble(std::ranges::count(report.results, Status::failed, &Result::status),
                "could not run");
  }
  add_trouble(wrongly_missing(report).size(), "missing");
  const auto is_unchecked = [&](const Comparison& comparison) {
    return report.results[comparison.baseline].status != Status::failed &&
           report.results[comparison.subject].status != Status::failed &&
           !why_not_measured(report, comparison).empty();
  };
  add_trouble(std::ranges::count_if(report.comparisons, is_unchecked), "not checked");
  return answer;
}

std::string setting_text(const Report& report) {
  const auto& results = report.results;
  const auto& comparisons = report.comparisons;
  if (results.empty()) return "No results.";

  std::string text;
  if (comparisons.empty()) {
    text = "Tests of " + operands_text(
                             results, [](const Result& r) -> auto& { return r.operand; });
  } else if (comparisons.size() == 1 || is_ranking(report)) {
    text = "Baseline: " + Labels(report).of(results[comparisons.front().baseline]);
  } else {
    const auto side = [&](std::size_t Comparison::*index) {
      return operands_text(
          comparisons, [&](const Comparison& c) -> auto& { return results[c.*index].operand; });
    };
    text = fmt::format("Baseline: {}. Subject: {}", side(&Comparison::baseline),
                       side(&Comparison::subject));
  }
  if (!report.base_commit.empty()) text += fmt::format(". Base: commit {:.12}", report.base_commit);
  text += fmt::format(". Clock: {}.", clock_text(report));
  if (const Metric* metric = deciding_metric(report))
    text += fmt::format(" Metric: {}.", metric->name);
  if (report.criteria) {
    text += report.criteria->rule == Rule::mean
                ? " Rule: the bare means decide."
                : fmt::format(" Margin: {:g}%.", 100 * report.criteria->margin);
  }
  if (report.shard) text += fmt::format(" Shard {}/{}.", report.shard->index, report.shard->count);
  return text;
}

std::string geometric_mean_text(const Report& report) {
  const auto mean = geometric_mean_ratio(report);
  if (!mean || report.comparisons.size() < 2 || is_ranking(report)) return "";
  return "Geometric mean of the ratios: " + ratio_text(*mean);
}

std::string list_text(const std::vector<std::string>& items, std::size_t limit) {
  const auto shown = std::span(items).first(std::min(limit, items.size()));
  std::string text = fmt::format("{}", fmt::join(shown, ", "));
  if (shown.size() < items.size()) text += fmt::format(" and {} more", items.size() - shown.size());
  return text;
}

}  // namespace bench
