#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/figures.hpp"
#include "report/units.hpp"
#include "report/variants.hpp"
#include "report/wording.hpp"
#include "results/gate.hpp"
#include "results/names.hpp"

namespace bench {
namespace {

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
  Cell tally{count_of(report.results.size(), "test")};
  for (const Status status : {Status::failed, Status::skipped}) {
    const auto count = std::ranges::count(report.results, status, &Result::status);
    if (count == 0) continue;
    tally.text += fmt::format(", {} {}", count, name_of(status));
    if (status == Status::failed) tally.tone = Tone::bad;
  }
  return tally;
}

// "swar wins at 6 of 8 sizes, loop at 2"
Cell win_tally(const Report& report, const Variants& variants) {
  std::vector<std::size_t> wins(variants.names.size());
  for (const Variants::Row& row : variants.rows) {
    const Outcome outcome = outcome_of(report, row);
    if (outcome.winners.size() == 1) ++wins[outcome.winners[0]];
  }
  std::vector<std::size_t> order(wins.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return wins[i]; });

  const std::string rows = count_of(variants.rows.size(), variants.row_noun);
  if (wins[order[0]] == 0) return {"No clear winner at any of " + rows};
  std::string text =
      fmt::format("{} wins at {} of {}", variants.names[order[0]], wins[order[0]], rows);
  for (const std::size_t i : std::span(order).subspan(1)) {
    if (wins[i] > 0) text += fmt::format(", {} at {}", variants.names[i], wins[i]);
  }
  return {text};
}

Cell step_tally(const History& history, bool is_partial) {
  const std::size_t steps = history.steps.size();
  const auto slower = static_cast<std::size_t>(
      std::ranges::count_if(history.steps, [](const auto& step) { return step.ratio > 1; }));
  const std::string commits = count_of(history.commits.size(), "commit");
  Cell tally{"No step found in " + commits};
  if (steps > 0) {
    tally = {fmt::format("{} in {}: {} slower, {} faster", count_of(steps, "step"), commits, slower,
                         steps - slower),
             slower > 0 ? Tone::bad : Tone::good};
  }
  if (!history.open.empty())
    tally.text += "; " + count_of(history.open.size(), "range") + " left open";
  if (slower == 0 && (is_partial || !history.open.empty())) tally.tone = Tone::unsure;
  return tally;
}

Cell answer_of(const Report& report) {
  if (report.history) return step_tally(*report.history, report.partial);
  if (report.comparisons.empty()) return status_tally(report);
  if (report.comparisons.size() == 1) {
    return headline(report, report.comparisons.front(), Labels(report));
  }
  if (const auto claim = claim_of(report)) return claim_tally(report, *claim);
  const auto variants = variants_of(report);
  return variants && variants->are_families ? win_tally(report, *variants) : verdict_tally(report);
}

void add_troubles(Cell& answer, const Report& report) {
  const auto add = [&](auto count, std::string_view what) {
    if (count == 0) return;
    answer = {fmt::format("{}; {} {}", answer.text,
                          count_of(static_cast<std::size_t>(count), "test"), what),
              Tone::bad};
  };
  if (report.comparisons.size() > 1) {
    add(std::ranges::count(report.results, Status::failed, &Result::status), "could not run");
  }
  add(wrongly_missing(report).size(), "missing");
  add(std::ranges::count_if(report.comparisons,
                            [&](const Comparison& c) { return !why_unchecked(report, c).empty(); }),
      "not checked");
}

}  // namespace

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
  Cell answer = answer_of(report);
  if (!report.comparisons.empty()) add_troubles(answer, report);
  if (report.left_out > 0)
    answer.text += fmt::format("; {} left out by --fail-fast", report.left_out);
  if (report.partial) answer.text += " (PARTIAL)";
  return answer;
}

}  // namespace bench
