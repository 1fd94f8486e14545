#include "importing.hpp"

namespace bench::import_test {
namespace {

std::string gbench_file(const std::string& rows) {
  return R"({"context": {"host_name": "h", "executable": "C:\Users\me\a.exe", "num_cpus": 4},
             "benchmarks": [)" +
         rows + "]}";
}

TEST(ImportGbench, GroupsRepetitionsByNameInTheirOwnUnits) {
  const Report report = imported(gbench_file(R"(
    {"name": "a", "iterations": 7, "real_time": 1, "cpu_time": 2, "time_unit": "us", "label": "x",
     "bytes_per_second": 10, "allocs_per_iter": 3},
    {"name": "b", "real_time": 5, "time_unit": "ns"},
    {"name": "a", "iterations": 7, "real_time": 3, "cpu_time": 4, "time_unit": "ms", "label": "x",
     "bytes_per_second": 20, "allocs_per_iter": 3})"));
  ASSERT_THAT(result_names(report), ElementsAre("a", "b"));
  EXPECT_EQ(report.results[0], (Result{.name = "a",
                                       .operand = "dir/old.txt",
                                       .iterations = 7,
                                       .samples_ns = {1e3, 3e6},
                                       .other_clock_samples_ns = {2e3, 4e6},
                                       .counters = {{"bytes_per_second", 15}},
                                       .work = report.results[0].work,
                                       .label = "x",
                                       .metrics = {{"allocations", 3}}}));
  EXPECT_DOUBLE_EQ(report.results[0].work.at("bytes"), (10 * 2e-6 + 20 * 4e-3) / 2);
  EXPECT_EQ(report.machine, (Machine{{"cores", 4.0}}));
}

TEST(ImportGbench, AggregatesAreNeverSamples) {
  const Report report = imported(gbench_file(R"(
    {"name": "old", "real_time": 1}, {"name": "old_mean", "real_time": 9},
    {"name": "x_mean", "run_type": "iteration", "real_time": 2},
    {"name": "x_mean_cv", "run_name": "x_mean", "run_type": "aggregate", "real_time": 0.01},
    {"name": "fit_BigO", "run_name": "fit", "run_type": "aggregate", "big_o": "N"},
    {"name": "y_max", "run_name": "y", "run_type": "aggregate", "real_time": 9})"));
  ASSERT_THAT(result_names(report), ElementsAre("old", "x_mean", "y"));
  EXPECT_THAT(report.results[0].samples_ns, ElementsAre(1));
  EXPECT_THAT(report.results[1].samples_ns, ElementsAre(2));
  EXPECT_EQ(report.results[2].status, Status::skipped);
  EXPECT_THAT(refusal(gbench_file(R"({"name": "a_mean", "real_time": 9})")),
              HasSubstr("--benchmark_report_aggregates_only"));
  EXPECT_THAT(refusal(R"({"benchmarks": [{"name": "listed"}]})"), HasSubstr("no times"));
}

TEST(ImportGbench, FailedAndSkippedRowsAreNoTimes) {
  const Report report = imported(gbench_file(R"(
    {"name": "a", "error_occurred": true, "error_message": "no disk", "real_time": 0},
    {"name": "b", "skipped": true, "skip_message": "no GPU", "real_time": 0},
    {"name": "c", "real_time": NaN}, {"name": "c", "real_time": 4})"));
  EXPECT_EQ(report.results.at(0).status, Status::failed);
  EXPECT_EQ(report.results.at(0).message, "no disk");
  EXPECT_THAT(report.results.at(0).samples_ns, IsEmpty());
  EXPECT_EQ(report.results.at(1).status, Status::skipped);
  EXPECT_EQ(report.results.at(1).message, "no GPU");
  EXPECT_THAT(report.results.at(2).samples_ns, ElementsAre(4));
  EXPECT_THAT(report.results.at(2).warnings, has_warning("failed_runs", "1 of 2"));
}

TEST(ImportGbench, ReadsWhatAStrictParserRefuses) {
  const Result result = only_result(
      gbench_file("{\"name\": \"IsNaN\x01\", \"real_time\": 1, \"x\": -Infinity, \"real_time\": 8, "
                  "\"skipped\": 5}"));
  EXPECT_EQ(result.name, "IsNaN\x01");
  EXPECT_THAT(result.samples_ns, ElementsAre(1));
  EXPECT_THAT(result.counters, ElementsAre(Pair("real_time", 8), Pair("skipped", 5)));
}

TEST(ImportGbench, AManualTimeHasNoCpuTime) {
  EXPECT_THAT(
      only_result(gbench_file(R"({"name": "a/manual_time", "real_time": 1, "cpu_time": 9})"))
          .other_clock_samples_ns,
      IsEmpty());
}

TEST(ImportGbench, WarnsOfThreadsInOldVersionsAndOfPooling) {
  const std::string rows = R"({"name": "a", "family_index": 0, "threads": 2, "real_time": 1})";
  EXPECT_THAT(only_result(gbench_file(rows)).warnings, has_warning("divided_by_threads"));
  EXPECT_THAT(
      only_result(R"({"context": {"library_version": "v1.9.1"}, "benchmarks": [)" + rows + "]}")
          .warnings,
      IsEmpty());
  EXPECT_THAT(
      only_result(gbench_file(rows + R"(,{"name": "a", "family_index": 1, "real_time": 1})"))
          .warnings,
      has_warning("pooled_name"));
}

TEST(ImportGbench, NamesTheLineOfABadRow) {
  EXPECT_THAT(refusal(gbench_file("\n{\"real_time\": 1\n}")),
              HasSubstr("line 3: \"name\" is missing"));
  EXPECT_THAT(refusal(gbench_file(R"({"name": "a", "real_time": 1, "time_unit": "h"})")),
              HasSubstr("time_unit"));
}

}  // namespace
}  // namespace bench::import_test
