#include <random>

#include "importing.hpp"

namespace bench::import_test {

const std::string nanobench_file = R"x({"results": [
  {"title": "t", "name": "copy", "unit": "byte", "batch": 64, "median(elapsed)": 2e-8,
   "measurements": [{"iterations": 100, "elapsed": 2e-8}, {"iterations": 100, "elapsed": 4e-8}]},
  {"name": "sort", "unit": "op", "batch": 1, "measurements": [{"iterations": 1, "elapsed": 0.5}]}]})x";

const std::string catch2_file = R"(<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="x"><TestCase name="maps"><Section name="small">
  <BenchmarkResults name="find &lt;int&gt;" samples="100" iterations="7">
    <!-- All values in nano seconds --><mean value="1.5e+03" lowerBound="1" upperBound="2"/>
  </BenchmarkResults></Section>
  <OverallResult success="true"/></TestCase>
<TestCase name="throws"><BenchmarkResults name="at"><failed message="out of range"/></BenchmarkResults>
  <OverallResult success="false"/></TestCase>
<TestCase name="wrong"><BenchmarkResults name="sum"><mean value="4"/></BenchmarkResults>
  <OverallResult success="false"/></TestCase></Catch2TestRun>
)";

TEST(ImportNanobench, AnEpochIsASampleAndTheBatchIsTheWork) {
  const Report report = imported(nanobench_file);
  EXPECT_THAT(result_names(report), ElementsAre("copy", "sort"));
  EXPECT_THAT(report.results[0].samples_ns, ElementsAre(20, 40));
  EXPECT_THAT(report.results[0].work, ElementsAre(Pair("bytes", 64)));
  EXPECT_THAT(refusal(R"x({"results": [{"name": "a", "median(elapsed)": 1}]})x"),
              HasSubstr("templates::json()"));
}

TEST(ImportCatch2, EachRunIsASampleAndAFailedCaseHasNoTimes) {
  const Report report = imported(catch2_file + catch2_file);
  EXPECT_THAT(result_names(report), ElementsAre("find <int>", "at", "sum"));
  EXPECT_THAT(report.results[0].samples_ns, ElementsAre(1500, 1500));
  EXPECT_EQ(report.results[1].message, "out of range");
  EXPECT_EQ(report.results[2].status, Status::failed);
}

TEST(ImportCatch2, NamesWhatIsWrong) {
  EXPECT_THAT(refusal(catch2_file.substr(0, 300)), HasSubstr("no whole XML"));
  EXPECT_THAT(refusal("<Catch><Group/></Catch>"), HasSubstr("no benchmark"));
  std::string deep = "<Catch>";
  for (int i = 0; i < 100'000; ++i) deep += "<a>";
  EXPECT_THAT(refusal(deep), HasSubstr("nested"));
}

TEST(ImportFrameworks, ADamagedFileGivesSoundTimesOrAnError) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = trial % 2 == 0 ? catch2_file : nanobench_file;
    text[random() % text.size()] = "-<>\"{}/e 9"[random() % 10];
    if (refusal(text) != "accepted") continue;
    for (const Result& result : imported(text).results)
      EXPECT_THAT(result.samples_ns, testing::Each(testing::Ge(0)));
  }
}

}  // namespace bench::import_test
