#include "importing.hpp"

namespace bench::import_test {
namespace {

TEST(ImportHyperfine, ReadsTheGoodRunsOfVersion1) {
  const Report report = imported(R"({"results": [
    {"command": "a", "mean": 99, "stddev": null, "times": [3, 1, 0, 7],
     "exit_codes": [0, 1, 0, null], "memory_usage_byte": [0, 0, 0, 0]},
    {"command": "b", "times": [1], "exit_codes": [127]}]})");
  EXPECT_THAT(report.results.at(0).samples_ns, ElementsAre(3e9, 0));
  EXPECT_THAT(report.results.at(0).warnings, has_warning("failed_runs", "2 of 4"));
  EXPECT_THAT(report.results.at(0).metrics, IsEmpty());
  EXPECT_EQ(report.results.at(1).status, Status::failed);
  EXPECT_EQ(report.results.at(1).message, "exit code 127");
}

TEST(ImportHyperfine, ReadsTheGoodRunsOfVersion2) {
  const Report report = imported(R"({"schema_version": 2,
    "metadata": {"platform": {"architecture": "x86_64"}},
    "results": [{"command": "sleep 1", "measurements": [
      {"time_wall_clock": {"value": 1, "unit": "second"}, "time_cpu": {"value": 0.5},
       "memory_peak_resident": {"value": 4096, "unit": "byte"}, "instructions": {"value": 70},
       "exit_code": 0},
      {"time_wall_clock": {"value": 9, "unit": "second"}, "exit_code": null}], "name": "nap"},
      {"command": "b", "measurements": [{"time_wall_clock": {"value": 2}}]}]})");
  ASSERT_THAT(result_names(report), ElementsAre("nap", "b"));
  EXPECT_THAT(report.results[0].samples_ns, ElementsAre(1e9));
  EXPECT_THAT(report.results[0].other_clock_samples_ns, ElementsAre(5e8));
  EXPECT_THAT(report.results[0].metrics,
              ElementsAre(Pair("instructions", 70), Pair("peak_memory_bytes", 4096)));
  EXPECT_THAT(report.results[1].samples_ns, ElementsAre(2e9));
  EXPECT_EQ(report.machine, (Machine{{"architecture", "x86_64"}}));
}

TEST(ImportHyperfine, PeakMemoryCountsOnlyWhereItHasRisen) {
  const Report report = imported(R"({"results": [
    {"command": "a", "times": [1], "memory_usage_byte": [900]},
    {"command": "b", "times": [1], "memory_usage_byte": [900]}]})");
  EXPECT_THAT(report.results.at(0).metrics, ElementsAre(Pair("peak_memory_bytes", 900)));
  EXPECT_THAT(report.results.at(1).metrics, IsEmpty());
}

TEST(ImportHyperfine, AFailedFirstRunIsNotTheUsualOne) {
  const Result result = only_result(R"({"schema_version": 2, "results": [{"command": "a",
    "measurements": [{"time_wall_clock": {"value": 1}, "exit_code": 1},
                     {"time_wall_clock": {"value": 2}, "exit_code": 0}]}]})");
  EXPECT_THAT(result.samples_ns, ElementsAre(2e9));
  EXPECT_THAT(result.missing, HasSubstr("1 of 2"));
}

TEST(ImportHyperfine, NeverPoolsCommandsOfOneName) {
  EXPECT_THAT(result_names(imported(R"({"results": [
    {"command": "a", "times": [1], "parameters": {"n": "1", "same": "x"}},
    {"command": "a", "times": [1], "parameters": {"n": {"value": "2"}, "same": "x"}},
    {"command": "b", "times": [1]}, {"command": "b", "times": [1]}, {"command": "b#2", "times": [1]},
    {"command": "c", "times": [1], "environment": {"T": "1"}},
    {"command": "c", "times": [1], "parameter": 2}]})")),
              ElementsAre("a/n=1", "a/n=2", "b", "b#3", "b#2", "c/T=1", "c/parameter=2"));
}

TEST(ImportHyperfine, RefusesWhatItCannotTrust) {
  EXPECT_THAT(refusal(R"({"results": [{"command": "a", "mean": 1}]})"), HasSubstr("no runs"));
  EXPECT_THAT(refusal(R"({"results": [{"times": [1]}]})"), HasSubstr("\"command\" is missing"));
  EXPECT_THAT(refusal(R"({"results": [{"command": "a", "times": [1], "exit_codes": [1, 0]}]})"),
              HasSubstr("differ in length"));
  EXPECT_THAT(refusal(R"({"schema_version": 3, "results": [{"command": "a"}]})"),
              HasSubstr("schema_version 3"));
}

}  // namespace
}  // namespace bench::import_test
