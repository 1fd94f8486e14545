#include <gmock/gmock.h>

#include <limits>

#include "report/text.hpp"
#include "report_fixtures.hpp"
#include "text/split.hpp"

namespace bench::report_fixtures {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Report known_pair() {
  Report report;
  report.results = {timed("constant", "a.so", std::vector(10, 0.0)),
                    timed("factorial", "a.so", std::vector(10, 4e6))};
  report.results[0].samples_ns[9] = 1e6;
  report.results[1].samples_ns[9] = 3e6;
  report.criteria = Criteria{.claim = Claim::faster_than};
  report.comparisons = {{"factorial", 0, 1, false, judged(Verdict::slower, 39, false)}};
  return report;
}

TEST(PairReport, GivesTheKnownValues) {
  EXPECT_EQ(written(known_pair(), "table"), R"(factorial was NOT faster than constant
------------------------------------------------------------
Statistics for factorial
Mean:     3.9 ms
Std dev.: 0.316 ms
Statistics for constant
Mean:     0.1 ms
Std dev.: 0.316 ms
factorial took 39.0 times the time of constant
------------------------------------------------------------
Interval: [38.8, 39.2] at 95% confidence
Verdict:  slower
Change:   39.0x
Baseline: constant. Clock: wall. Margin: 1%.

factorial was NOT faster than constant
)");
}

TEST(PairReport, WordsEachAnswer) {
  Report report = known_pair();
  Judgement& judgement = report.comparisons[0].judgement;
  judgement.ratio = std::numeric_limits<double>::infinity();
  EXPECT_THAT(words_of(report), HasSubstr("took inf times"));
  report.criteria->claim = Claim::as_fast_as;
  judgement.passed = true;
  EXPECT_THAT(words_of(report), StartsWith("factorial was as fast as constant\n"));
  judgement.passed.reset();
  EXPECT_THAT(words_of(report), StartsWith("factorial may or may not be as fast as constant\n"));
  report.results[1].status = Status::failed;
  EXPECT_THAT(words_of(report), StartsWith("factorial could not be compared with constant\n"));
}

TEST(PairReport, TellsEqualNamesApartByOperand) {
  Report report;
  add_pair(report, "sort", judged(Verdict::faster, 0.5));
  EXPECT_THAT(words_of(report), StartsWith("sort (new.so) was faster than sort (old.so)\n"));
}

TEST(PairReport, GivesTheRatioOfTheDecidingMetric) {
  Report report;
  add_pair(report, "sort", judged(Verdict::slower, 3));
  report.criteria->metric = "allocations";
  report.results[0].metrics["allocations"] = 1;
  report.results[1].metrics["allocations"] = 3;
  EXPECT_THAT(words_of(report), HasSubstr("allocations: 3\n"));
  EXPECT_THAT(words_of(report), HasSubstr("took 3.000 times the allocations of"));
}

TEST(RunTable, ShowsWhatEachMethodGives) {
  Report report{.results = {timed("a", "a.so", {2})}};
  Result& result = report.results[0];
  result.iterations = 100000;
  result.method = Method::single_call;
  EXPECT_THAT(words_of(report), HasSubstr("a 2.00 ns 100,000 200 us 500M 500k\n"));

  result.method = Method::fixed_samples;
  result.clock = Clock::cpu;
  result.samples_ns = {1, 2, 3};
  EXPECT_THAT(words_of(report), HasSubstr("a 2.00 ns ±124% 1.00 ns"));
  EXPECT_THAT(words_of(report), HasSubstr("Samples of a, in ns: 1 2 3\n"));
  EXPECT_THAT(words_of(report), HasSubstr("Clock: CPU"));
}

TEST(RunTable, NamesTestsWithoutATime) {
  Report report{.results = {timed("empty", "a.so", {}), timed("boom", "a.so", {5})},
                .partial = true};
  report.results[1].status = Status::failed;
  report.results[1].message = "crashed\ngdb --args x";
  const std::string text = words_of(report);
  EXPECT_THAT(text, HasSubstr("empty no rate\nboom failed\n"));
  EXPECT_THAT(text, HasSubstr("failed: boom: crashed\n gdb --args x\n"));
  EXPECT_THAT(text, HasSubstr("PARTIAL"));
}

TEST(ComparisonTable, NamesSidesAndUnmatchedTestsAndEndsWithTheAnswer) {
  Report report = suite();
  report.unmatched = {{"gone", "new.so", true}};
  const std::string text = words_of(report);
  EXPECT_THAT(text, StartsWith("Baseline: old.so. Subject: new.so."));
  EXPECT_THAT(text, HasSubstr("sort 100 ns 200 ns 2.000 [1.992, 2.008] │ │ ● slower\n"));
  EXPECT_THAT(text, HasSubstr("│─●─│ same\n"));
  EXPECT_THAT(text, HasSubstr("Geometric mean of the ratios: 1.170\n"));
  EXPECT_THAT(text, HasSubstr("unmatched: new.so lacks gone; "));
  EXPECT_THAT(text, testing::EndsWith("\n\n1 slower, 1 faster, 1 same\n"));
}

TEST(ComparisonTable, RanksTestsThatShareABaseline) {
  Report report{
      .results = {timed("mid", "a", {2}), timed("slow", "a", {4}), timed("fast", "a", {1})},
      .criteria = Criteria{}};
  report.comparisons = {{"slow", 0, 1, true, judged(Verdict::slower, 2)},
                        {"fast", 0, 2, true, judged(Verdict::faster, 0.5)}};
  const std::string text = words_of(report);
  EXPECT_THAT(text, HasSubstr("1 fast 1.00 ns 0.500"));
  EXPECT_THAT(text, HasSubstr("2 mid 2.00 ns 1.000 baseline\n 3 slow"));
}

TEST(ComparisonTable, FitsTheWidthAndAlignsWideNames) {
  Report report = suite();
  add_pair(report, "排序排序排序排序排序排序排序排序排序排序排序排序/1", judged(Verdict::same, 1));
  for (const std::size_t width : {30U, 61U, 80U, 120U}) {
    const std::string text = written(report, "table", {.width = width});
    std::vector<std::size_t> widths_of_same;
    for (const std::string_view line : split(text, '\n')) {
      EXPECT_LE(display_width(line), width) << text;
      if (line.ends_with("  same")) widths_of_same.push_back(display_width(line));
    }
    ASSERT_EQ(widths_of_same.size(), 2U) << text;
    EXPECT_EQ(widths_of_same[0], widths_of_same[1]) << text;
  }
}

TEST(ComparisonTable, ColourAddsNoInformation) {
  std::string text = written(suite(), "table", {.colour = true});
  EXPECT_THAT(text, HasSubstr("\x1b[1;31mslower\x1b[0m"));
  for (std::size_t at = 0; (at = text.find('\x1b')) != std::string::npos;) {
    text.erase(at, text.find('m', at) + 1 - at);
  }
  EXPECT_EQ(text, written(suite(), "table"));
}

TEST(ComparisonTable, ShowsAMetricOnlyWhereItMatters) {
  Report report = suite();
  report.results[0].metrics = {{"allocations", 1}, {"cycles", 100}, {"page_faults", 1e-6}};
  report.results[1].metrics = {{"allocations", 3}, {"cycles", 110}, {"page_faults", 9e-6}};
  const std::string text = words_of(report);
  EXPECT_THAT(text, HasSubstr("verdict allocs\n"));
  EXPECT_THAT(text, HasSubstr("same 1 → 3\n"));
  EXPECT_THAT(text, HasSubstr("slower unknown\n"));
  EXPECT_THAT(words_of(report, {.details = true}), HasSubstr("allocs cycles page faults\n"));
}

TEST(Notes, AWarningThatManyShareAppearsOnce) {
  Report report;
  for (int i = 0; i < 9; ++i) {
    report.results.push_back(timed("t" + std::to_string(i), "a.so", {1}));
    report.results.back().warnings = {{"busy", "a busy machine"},
                                      {"drift", std::to_string(i) + "%"}};
  }
  const std::string text = words_of(report);
  EXPECT_THAT(text, HasSubstr("note: t0, t1, t2, t3 and 5 more: a busy machine\n"));
  EXPECT_THAT(text, HasSubstr("note: t4, t5, t6, t7 and 1 more: likewise; --details"));
  EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr("t8: 8%"), HasSubstr("drift"))));
  EXPECT_THAT(words_of(report, {.details = true}), HasSubstr("note: t8: 8%\n"));
}

TEST(Notes, NameTheBuildThatTheyMean) {
  Report report = suite();
  for (const std::size_t i : {0U, 1U, 2U, 3U}) report.results[i].warnings = {{"a", "in both"}};
  report.results[5].warnings = {{"b", "in one"}};
  EXPECT_THAT(words_of(report), HasSubstr("note: parse, sort in old.so and new.so: in both\n"
                                          "note: hash in new.so: in one\n"));
}

TEST(Origins, WhatAllShareIsSaidOnce) {
  Report report = suite();
  report.origins["old.so"] = {"2027-01-05T17:22:49Z", std::string(40, 'a'), false, "GCC 12", "-O2"};
  report.origins["new.so"] = {"2027-01-05T17:22:49Z", std::string(40, 'b'), true, "GCC 12", "-O3"};
  for (const char* format : {"table", "markdown", "html"}) {
    EXPECT_THAT(written(report, format),
                testing::AllOf(HasSubstr("Date: 2027-01-05 17:22:49 UTC. Compiler: GCC 12."),
                               HasSubstr("For new.so. Commit: bbbbbbb with edits. Flags: -O3"),
                               HasSubstr("For old.so. Commit: aaaaaaa. Flags: -O2")));
  }
  report.origins.erase("old.so");
  EXPECT_THAT(words_of(report), HasSubstr("For new.so. Date: "));
}

}  // namespace
}  // namespace bench::report_fixtures
