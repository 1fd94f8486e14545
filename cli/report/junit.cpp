#include <algorithm>
#include <numeric>

#include "report/figures.hpp"
#include "report/setting.hpp"
#include "report/text.hpp"
#include "report/unique_names.hpp"
#include "report/units.hpp"
#include "report/wording.hpp"
#include "report/writers.hpp"
#include "results/gate.hpp"

namespace bench {
namespace {

struct TestCase {
  std::string_view operand;
  std::string_view name;
  double seconds = 0;
  std::string_view outcome;  // the element: "failure", "error", "skipped", or none for a pass
  std::string text;
};

double timed_seconds(const Result& result) {
  const double per_iteration = std::reduce(result.samples_ns.begin(), result.samples_ns.end());
  return per_iteration * static_cast<double>(result.iterations.value_or(1)) / 1e9;
}

void add_warnings_to(TestCase& test, const std::vector<Warning>& warnings) {
  for (const Warning& warning : warnings) test.text += "; " + warning.message;
}

TestCase case_of(const Result& result) {
  TestCase test{result.operand, result.name, timed_seconds(result)};
  if (result.status == Status::ok) {
    test.text = fmt::format("time per iteration: {} ({} clock)", value_cell(result, nullptr).text,
                            result.clock == Clock::cpu ? "CPU" : "wall");
  } else {
    test.outcome = result.status == Status::failed ? "error" : "skipped";
    test.text = result.message;
  }
  add_warnings_to(test, result.warnings);
  return test;
}

// Only a claim can fail, as with the exit code.
TestCase case_of(const Report& report, const Comparison& comparison, const Labels& labels) {
  const Result& subject = report.results[comparison.subject];
  const Result& baseline = report.results[comparison.baseline];
  const Judgement& judgement = comparison.judgement;
  TestCase test{subject.operand, subject.name, timed_seconds(subject)};
  test.text = headline(report, comparison, labels).text;
  if (const std::string cause = why_not_measured(report, comparison); !cause.empty()) {
    test.outcome = "error";
    test.text += fmt::format(": {}; {}", cause,
                             subject.message.empty() ? baseline.message : subject.message);
    return test;
  }
  for (const Status status : {Status::failed, Status::skipped}) {
    for (const Result* side : {&subject, &baseline}) {
      if (side->status != status) continue;
      test.outcome = case_of(*side).outcome;
      test.text += fmt::format(": {}: {}", labels.of(*side), side->message);
      return test;
    }
  }

  const Metric* metric = deciding_metric(report);
  test.text += fmt::format(": {} against {}, ratio {}{}, {}", value_cell(subject, metric).text,
                           value_cell(baseline, metric).text, ratio_text(judgement.ratio),
                           judgement.interval ? ' ' + ratio_interval_text(*judgement.interval) : "",
                           verdict_cell(judgement).text);
  add_warnings_to(test, judgement.warnings);
  if (judgement.passed == false) test.outcome = "failure";
  if (!judgement.passed && claim_of(report)) test.outcome = "skipped";
  return test;
}

std::vector<TestCase> cases_of(const Report& report) {
  const Labels labels(report);
  std::vector<TestCase> cases;
  cases.reserve(report.results.size());
  for (const Comparison& comparison : report.comparisons) {
    cases.push_back(case_of(report, comparison, labels));
  }
  for (const Result* result : uncompared_results(report)) cases.push_back(case_of(*result));
  for (const Unmatched& test : report.unmatched) {
    cases.push_back({test.missing_from, test.name, 0,
                     is_wrongly_missing(report, test) ? "error" : "skipped",
                     "missing from " + test.missing_from});
  }
  if (report.partial) cases.push_back({"bench", "partial", 0, "error", "results are missing"});
  return cases;
}

void write_case(Output& out, const TestCase& test, UniqueNames& names) {
  // Jenkins would take the part before a dot for a package.
  std::string classname = markup_text(test.operand);
  std::ranges::replace(classname, '.', '_');
  const std::string identity =
      fmt::format(R"(classname="{}" name="{})", classname, markup_text(test.name));
  out.print("    <testcase {}\" time=\"{:.6f}\">\n", names.claim(identity), test.seconds);

  const std::string text = markup_text(test.text);
  if (test.outcome.empty()) {
    out.print("      <system-out>{}</system-out>\n", text);
  } else {
    out.print("      <{0} message=\"{1}\">{1}</{0}>\n", test.outcome, text);
  }
  out.write("    </testcase>\n");
}

}  // namespace

void write_junit(const Report& report, const Style& /*style*/, Output& out) {
  const std::vector<TestCase> cases = cases_of(report);
  const auto count = [&](std::string_view outcome) {
    return std::ranges::count(cases, outcome, &TestCase::outcome);
  };
  double seconds = 0;
  for (const TestCase& test : cases) seconds += test.seconds;

  out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
  out.print(
      "  <testsuite name=\"bench\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
      "time=\"{:.6f}\">\n",
      cases.size(), count("failure"), count("error"), count("skipped"), seconds);
  UniqueNames names;
  for (const TestCase& test : cases) write_case(out, test, names);
  out.print("    <system-out>{}</system-out>\n", markup_text(setting_text(report)));
  out.write("  </testsuite>\n</testsuites>\n");
}

}  // namespace bench
