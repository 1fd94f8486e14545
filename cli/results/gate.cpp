#include "results/gate.hpp"

#include <fmt/format.h>

#include "results/judge.hpp"

namespace bench {
namespace {

std::string what_is_lacking(const Result& result, const std::string& metric) {
  if (!result.missing.empty()) return result.missing;
  if (result.status == Status::failed) return "it failed";
  if (result.status == Status::skipped) return "it was skipped";
  if (metric == "time") return result.samples_ns.empty() ? "it has no rate" : "";
  return result.metrics.contains(metric) ? "" : "its " + metric + " are unknown";
}

// A command that now fails does other work, even where its times were kept.
bool ends_differently(const Result& baseline, const Result& subject) {
  const auto code_of = [](const Result& result) {
    const auto code = result.counters.find("exit_code");
    return code == result.counters.end() ? 0 : code->second;
  };
  return code_of(baseline) != code_of(subject);
}

}  // namespace

std::string why_not_measured(const Report& report, const Comparison& comparison) {
  const Criteria& criteria = *report.criteria;
  const Result& baseline = report.results[comparison.baseline];
  const Result& subject = report.results[comparison.subject];
  if (!criteria.claim) return "";
  if (const Result* side = only_unoptimised(baseline, subject)) {
    return fmt::format("only {} was built without optimisation; build both alike", side->operand);
  }
  // Nothing is claimed of a test that does not apply to the baseline.
  const bool applies = baseline.status != Status::skipped || !baseline.missing.empty();
  if (criteria.allows_missing || !applies) return "";
  constexpr auto way_out = "if that is meant, add --allow-missing";
  for (const Result* side : {&subject, &baseline}) {
    const std::string lack = what_is_lacking(*side, criteria.metric);
    if (!lack.empty()) return fmt::format("in {}, {}; {}", side->operand, lack, way_out);
  }
  if (!ends_differently(baseline, subject)) return "";
  return fmt::format("the two sides end with different exit codes; {}", way_out);
}

std::vector<Gap> gaps_in(const Report& report) {
  std::vector<Gap> gaps;
  for (const Unmatched* test : wrongly_missing(report)) {
    gaps.push_back(
        {test->name, test->missing_from + " lacks it; if that is meant, add --allow-missing"});
  }
  for (const Comparison& comparison : report.comparisons) {
    std::string cause = why_not_measured(report, comparison);
    if (!cause.empty()) gaps.push_back({comparison.name, std::move(cause)});
  }
  return gaps;
}

bool is_unexcused_failure(const Report& report, const Result& result) {
  const bool is_accepted = report.criteria && report.criteria->allows_missing;
  return result.status == Status::failed && !(is_accepted && result.method == Method::imported);
}

}  // namespace bench
