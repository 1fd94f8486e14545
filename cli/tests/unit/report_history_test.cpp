#include <gmock/gmock.h>

#include "report_fixtures.hpp"

namespace bench::report_fixtures {
namespace {

using testing::HasSubstr;

// Its commits are 0000000 to 7777777, and 4444444 does not build.
Report traced_history() {
  History history{.builds = 6};
  for (char digit = '0'; digit < '8'; ++digit) {
    history.commits.push_back({std::string(40, digit), std::string("Edit <") + digit + '>'});
  }
  history.commits[4].fault = "the build failed";
  history.steps = {{"sort", 1, 2, 1.25, {1.2, 1.3}}, {"hash", 3, 5, 0.5, {0.4, 0.6}}};
  history.open = {{"parse", 5, 7, 1.02, {1, 1.04}}};
  history.levels = {{"sort", 0, 1}, {"idle", 0, 1}, {"sort", 2, 1.25}, {"idle", 7, 1}};
  return {.criteria = Criteria{}, .history = history};
}

TEST(HistoryReport, GivesStepsOpenRangesAndFaults) {
  const std::string text = words_of(traced_history());
  EXPECT_THAT(text, testing::StartsWith(R"(Commits: 0000000 to 7777777. Builds made: 6. Margin: 1%.

commit subject test change ratio interval
2222222 Edit <2> sort +25.0% 1.250 [1.200, 1.300]
3333333..5555555 Edit <5> hash -50.0% 0.500 [0.400, 0.600]
)"));
  EXPECT_THAT(text, HasSubstr("5555555..7777777 2 parse +2.0% 1.020 [1.000, 1.040]\n"));
  EXPECT_THAT(text, HasSubstr("stepped round: 4444444 (Edit <4>): the build failed\n"));
  EXPECT_THAT(text, HasSubstr("hash: the cause is 5555555 or what was stepped round before it "
                              "(4444444)"));
  EXPECT_THAT(text,
              testing::EndsWith("\n2 steps in 8 commits: 1 slower, 1 faster; 1 range left open\n"));
}

TEST(HistoryReport, SaysSoWhereNothingChanged) {
  Report report = traced_history();
  report.history->steps = report.history->open = {};
  report.partial = true;
  EXPECT_THAT(written(report, "markdown"),
              testing::StartsWith("### No step found in 8 commits (PARTIAL)\n"));
}

TEST(HistoryReport, HtmlDrawsEachTest) {
  const std::string page = written(traced_history(), "html");
  EXPECT_THAT(page, HasSubstr("<title>2222222 Edit &lt;2&gt;&#10;+25.0%</title>"));
  EXPECT_LT(page.find("<figcaption>sort<"), page.find("<figcaption>idle<"));
  EXPECT_THAT(page, HasSubstr("<figcaption>idle<"));
}

TEST(HistoryReport, CsvAndTsvGiveTheSteps) {
  const std::string hashes = std::string(40, '2') + '\t' + std::string(40, '1');
  EXPECT_THAT(written(traced_history(), "tsv"),
              testing::StartsWith("name\tcommit\tfrom\tratio\tratio_low\tratio_high\tverdict\t"
                                  "subject\nsort\t" +
                                  hashes + "\t1.25\t1.2\t1.3\tslower\tEdit <2>\n"));
  EXPECT_THAT(written(traced_history(), "csv"),
              testing::EndsWith(",1.02,1,1.04,\"open\",\"Edit <7>\"\n"));
}

}  // namespace
}  // namespace bench::report_fixtures
