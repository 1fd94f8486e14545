#include "importing.hpp"

namespace bench::import_test {
namespace {

TEST(ImportGo, FindsEachFigureByItsUnit) {
  const Report report = imported(
      "Benchmarking took a while.\ngoos: linux\ncpu: Some CPU @ 2GHz\nBenchmarkA/n={1,2}\n"
      "BenchmarkA/n={1,2}-8 \t 100\t 2 MB/s\t 10.5 ns/op\t 16 B/op\t 1 allocs/op\t 3 hits/op\n"
      "BenchmarkA/n={1,2}-8\u00a0100\u200311.5 ns/op\nPASS\nok  \tx\t1.2s\n");
  EXPECT_THAT(report.results,
              ElementsAre(Result{.name = "BenchmarkA/n={1,2}-8",
                                 .operand = "dir/old.txt",
                                 .iterations = 100,
                                 .samples_ns = {10.5, 11.5},
                                 .counters = {{"bytes_per_second", 2e6}, {"hits/op", 3}},
                                 .metrics = {{"allocated_bytes", 16}, {"allocations", 1}}}));
  EXPECT_EQ(report.machine.at("cpu"), Machine::mapped_type("Some CPU @ 2GHz"));
  EXPECT_THAT(report.warnings, IsEmpty());
}

TEST(ImportGo, KeepsConfigurationsApart) {
  const Report report = imported(
      "goos: linux\npkg: a\nBenchmarkX 1 1 ns/op\nBenchmarkY 1 1 ns/op\n"
      "pkg: b\nBenchmarkX 1 2 ns/op\nnote: new\nBenchmarkX 1 3 ns/op\n"
      "note:\npkg: a\nBenchmarkX 1 4 ns/op\n");
  ASSERT_THAT(result_names(report), ElementsAre("BenchmarkX/pkg=a", "BenchmarkY",
                                                "BenchmarkX/pkg=b", "BenchmarkX/note=new/pkg=b"));
  EXPECT_THAT(report.results[0].samples_ns, ElementsAre(1, 4));
  EXPECT_THAT(report.results[0].warnings, has_warning("repeated_name"));
}

TEST(ImportGo, LogLinesDoNotSplitATest) {
  EXPECT_THAT(only_result("BenchmarkX 1 1 ns/op\nwarning: slow\nhttp://a\nBenchmarkX 1 2 ns/op\n")
                  .samples_ns,
              ElementsAre(1, 2));
}

TEST(ImportGo, KeepsFailuresAndTestsWithoutATime) {
  const Report report = imported(
      "BenchmarkA-2 \t--- FAIL: BenchmarkA-2\n--- FAIL: BenchmarkB\n--- SKIP: BenchmarkC\n"
      "--- FAIL: TestD\nBenchmarkE 1 5 hits/op\n");
  EXPECT_THAT(
      report.results,
      ElementsAre(Field(&Result::status, Status::failed), Field(&Result::status, Status::failed),
                  Field(&Result::status, Status::skipped), Field(&Result::status, Status::ok)));
  EXPECT_THAT(report.results, testing::Each(Field(&Result::samples_ns, IsEmpty())));
}

TEST(ImportGo, ATestThatFailsAtOnceHasItsUsualName) {
  EXPECT_THAT(result_names(imported("--- FAIL: BenchmarkA\nBenchmarkB-8 1 1 ns/op\n")),
              ElementsAre("BenchmarkA-8", "BenchmarkB-8"));
}

TEST(ImportGo, WarnsOfLinesThatAreSplitOrCutOff) {
  const Report report =
      imported("BenchmarkA 1 1 ns/op\nBenchmarkA \thello\n 1 2 ns/op\nBenchmarkA 1 3 ns/o");
  EXPECT_THAT(report.results.at(0).samples_ns, ElementsAre(1));
  EXPECT_THAT(report.warnings, has_warning("malformed_lines", "2 Go result lines"));
  EXPECT_THAT(report.warnings, has_warning("malformed_lines", "line 2"));
}

}  // namespace
}  // namespace bench::import_test
