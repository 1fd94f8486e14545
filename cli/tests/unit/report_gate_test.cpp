#include <gmock/gmock.h>

#include "report_fixtures.hpp"

namespace bench::report_fixtures {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

Report gate_with(int passed, int failed) {
  Report report{.criteria = Criteria{.claim = Claim::as_fast_as}};
  for (int i = 0; i < passed; ++i) {
    add_pair(report, "good" + std::to_string(i), judged(Verdict::undecided, 0.99, true));
  }
  for (int i = 1; i <= failed; ++i) {
    add_pair(report, "bad" + std::to_string(i), judged(Verdict::slower, 1 + i / 10.0, false));
  }
  return report;
}

TEST(GateLog, ListsFailuresWorstFirstAndEndsWithTheAnswer) {
  Report report = gate_with(1, 2);
  report.results[4].counters["bytes_per_second"] = 1.2e9;
  report.results[5].counters["bytes_per_second"] = 1e9;
  report.results[5].label = "html";
  report.warnings = {{"busy", "a busy machine"}};
  const std::string text = words_of(report);
  EXPECT_THAT(text, HasSubstr("claim bytes/s\nbad2 html 100 ns 120 ns +20.0% [+19.5%, +20.5%] "
                              "│ │ ● FAILED 1.20 GB → 1.00 GB\nbad1 "));
  EXPECT_THAT(text, HasSubstr("\ngood0 "));
  EXPECT_THAT(text, EndsWith("a busy machine\n\nas-fast-as: 2 failed, 0 undecided, 1 passed\n"));
}

TEST(GateLog, FoldsManyPassedTests) {
  const Report report = gate_with(11, 1);
  EXPECT_THAT(words_of(report), HasSubstr("\n11 passed; --details shows them.\n"));
  EXPECT_THAT(words_of(report), Not(HasSubstr("good")));
  EXPECT_THAT(words_of(report, {.details = true}), HasSubstr("\ngood10 "));
}

TEST(GateLog, ShowsGainsUnlessTheyAreMany) {
  Report report = gate_with(11, 1);
  add_pair(report, "gain", judged(Verdict::faster, 0.5, true));
  EXPECT_THAT(words_of(report), HasSubstr("\ngain "));
  for (int i = 0; i < 10; ++i) add_pair(report, "gain", judged(Verdict::faster, 0.5, true));
  EXPECT_THAT(words_of(report), HasSubstr("\n22 passed, 11 of them faster; "));
}

TEST(GateLog, NeverCallsAPassedTestUndecided) {
  for (const char* format : {"table", "markdown", "html", "junit", "tsv"}) {
    for (const int passed : {1, 2}) {
      EXPECT_THAT(written(gate_with(passed, 0), format),
                  Not(testing::ContainsRegex("[^0].undecided")));
    }
  }
}

TEST(GateLog, ShowsATestsOwnMargin) {
  Report report = gate_with(0, 2);
  report.comparisons[0].margin = 0.25;
  report.comparisons[0].judgement = judged(Verdict::same, 1.1, true);
  EXPECT_THAT(words_of(report), HasSubstr("Margin: 1%, unless a test has its own."));
  EXPECT_THAT(words_of(report), HasSubstr("[+9.6%, +10.4%] 25% │ ●│ passed\n"));
  report.comparisons.pop_back();
  EXPECT_THAT(words_of(report), HasSubstr("Margin: 25%."));
}

TEST(GateLog, GivesTheCommandUncutJustBeforeTheAnswer) {
  Report report = gate_with(0, 1);
  report.left_out = 7;
  report.explain_command = "bench explain " + std::string(100, 'a') + " b.so";
  EXPECT_THAT(written(report, "table", {.width = 100}),
              EndsWith("\n  " + report.explain_command +
                       "\nbad1 (new.so) was NOT as fast as bad1 (old.so); 7 left out by "
                       "--fail-fast\n"));
  for (const Format& format : formats().subspan(1)) {
    EXPECT_THAT(written(report, format.name), Not(HasSubstr("bench explain")));
  }
}

TEST(GateLog, SaysWhyATestWasNotChecked) {
  Report report = gate_with(2, 0);
  report.results[3].samples_ns.clear();
  EXPECT_THAT(written(report, "markdown"),
              HasSubstr("**not checked:** good1: in new.so, it has no rate; if that is meant"));
}

TEST(GateLog, MarkdownFitsAComment) {
  Report report = gate_with(2000, 2000);
  report.results[0].status = Status::failed;
  report.results[0].message = std::string(100'000, '#');
  const std::string text = written(report, "markdown");
  EXPECT_LE(text.size(), 65536U);
  for (const char* part : {"| bad2000 |", " more.\n", "</details>", "**failed:**", "was cut"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  EXPECT_THAT(written(gate_with(0, 600), "markdown"), Not(HasSubstr("was cut")));
}

}  // namespace
}  // namespace bench::report_fixtures
