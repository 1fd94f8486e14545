#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <random>

#include "report_fixtures.hpp"
#include "results/sweep.hpp"
#include "stats/growth.hpp"

namespace bench::report_fixtures {
namespace {

using stats::Complexity;
using Cost = std::function<double(double)>;

// At the sizes 64, 256, ... 65536.
std::vector<stats::GrowthPoint> curve_of(const Cost& cost) {
  std::vector<stats::GrowthPoint> points;
  for (int size = 64; size <= 65536; size *= 4) points.push_back({1.0 * size, cost(size)});
  return points;
}

stats::GrowthFit fit_of(const Cost& cost) {
  return stats::fit_growth(curve_of(cost)).value_or(stats::GrowthFit{});
}

void add_sweep(Report& report, const std::string& family, const std::string& operand,
               const Cost& cost) {
  for (const auto& [size, time] : curve_of(cost)) {
    const std::string name = family + '/' + std::to_string(std::lround(size));
    report.results.push_back(timed(name, operand, {0.99 * time, time, 1.01 * time}));
  }
}

TEST(Growth, FindsEachClassThroughNoiseAndAFixedCost) {
  const std::vector<Cost> work{
      [](double) { return 1.0; },     [](double n) { return std::log2(n); },
      [](double n) { return n; },     [](double n) { return n * std::log2(n); },
      [](double n) { return n * n; }, [](double n) { return n * n * n; }};
  std::mt19937 random(7);
  std::uniform_real_distribution noise(0.97, 1.03);
  for (std::size_t i = 0; i < work.size(); ++i) {
    for (int trial = 0; trial < 20; ++trial) {
      const auto fit =
          fit_of([&](double n) { return (work[i](n) + work[i](64) / 2) * noise(random); });
      EXPECT_EQ(fit.closest, static_cast<Complexity>(i));
      EXPECT_TRUE(fit.clear) << i;
    }
  }
}

TEST(Growth, IsUnclearWhereNoClassFits) {
  EXPECT_FALSE(fit_of([](double n) { return n < 65536 ? 10 : 100; }).clear);
  EXPECT_FALSE(fit_of([](double n) { return std::pow(n, 1.55); }).clear);
  EXPECT_FALSE(fit_of([](double n) { return 1 / n; }).clear);
}

TEST(Growth, ALinearScanThatOutgrowsACacheIsNotNLogN) {
  EXPECT_FALSE(fit_of([](double n) { return n * (n < 10000 ? 1 : 2.5); }).clear);
  const std::vector<stats::GrowthPoint> memchr_times{
      {4, 6.18},    {16, 4.71},    {64, 7.63},      {256, 21.5},
      {1024, 97.8}, {16384, 1710}, {262144, 29800}, {1048576, 164000}};
  EXPECT_FALSE(stats::fit_growth(memchr_times).value_or(stats::GrowthFit{.clear = true}).clear);
}

TEST(Growth, NeedsEnoughSizesFarEnoughApart) {
  using Points = std::vector<stats::GrowthPoint>;
  EXPECT_FALSE(stats::fit_growth(Points{{1, 1}, {10, 10}, {100, 100}}));
  EXPECT_FALSE(stats::fit_growth(Points{{10, 1}, {20, 2}, {30, 3}, {40, 4}}));
}

TEST(Sweeps, GatherByFamilyAndOperandInOrderOfSize) {
  Report report;
  for (const char* name : {"f/64/real_time", "f/8/real_time", "f/512/real_time", "f/8/real_time",
                           "f/x/real_time", "g/1", "g/2", "7", "/", ""}) {
    report.results.push_back(timed(name, "a.so", {1}));
  }
  report.results.push_back(timed("g/3", "b.so", {1}));
  const auto sweeps = sweeps_of(report);
  ASSERT_EQ(sweeps.size(), 1U);
  EXPECT_EQ(sweeps[0].family, "f/real_time");
  ASSERT_EQ(sweeps[0].points.size(), 3U);
  EXPECT_EQ(sweeps[0].points[0].size, 8);
}

TEST(Sweeps, LeaveOutTimesThatHaveNoLogarithm) {
  Report report;
  add_sweep(report, "f", "a.so", [](double n) { return n; });
  report.results[0].samples_ns = {0};
  report.results[1].samples_ns = {1e308, 1e308};
  EXPECT_EQ(sweeps_of(report).at(0).points.size(), 4U);
}

TEST(Sweeps, EachFormatTellsWhereOneOvertakesTheOther) {
  Report report;
  add_sweep(report, "scan", "a.so", [](double n) { return n; });
  add_sweep(report, "hash", "a.so", [](double) { return 500; });
  for (const char* format : {"table", "markdown", "html"}) {
    EXPECT_THAT(written(report, format),
                testing::AllOf(testing::HasSubstr("O(n)"), testing::HasSubstr("O(1)"),
                               testing::HasSubstr("size of about 500, hash is faster than scan.")));
  }
  EXPECT_THAT(written(report, "json"), testing::HasSubstr(R"("faster_above": 1)"));
}

TEST(Sweeps, OneFamilyIsSetAgainstItselfAcrossOperands) {
  Report report;
  add_sweep(report, "find", "old.so", [](double) { return 2000; });
  add_sweep(report, "find", "new.so", [](double n) { return n; });
  EXPECT_THAT(written(report, "table"),
              testing::HasSubstr("about 2,000, find (old.so) is faster than find (new.so)"));
}

TEST(Sweeps, EveryCrossoverIsTold) {
  Report report;
  add_sweep(report, "flat", "a.so", [](double) { return 100; });
  add_sweep(report, "dip", "a.so", [](double n) { return n > 500 && n < 5000 ? 50 : 200; });
  EXPECT_THAT(words_of(report),
              testing::HasSubstr("From a size of about 510, dip is faster than flat.\n"
                                 "From a size of about 8,200, flat is faster than dip.\n"));
}

TEST(Sweeps, NumbersThatChooseAnInputAreNotSizes) {
  Report report;
  for (int file = 0; file < 12; ++file) {
    report.results.push_back(timed("unzip/" + std::to_string(file), "a.so", {1.0 + file % 3}));
  }
  EXPECT_THAT(words_of(report), testing::Not(testing::HasSubstr("Growth")));
}

TEST(Sweeps, AGateShowsOnlyAChangeOfClass) {
  Report report{.criteria = Criteria{.claim = Claim::as_fast_as}};
  for (const char* operand : {"old.so", "new.so"}) {
    add_sweep(report, "steady", operand, [](double n) { return n; });
    add_sweep(report, "odd", operand, [](double n) { return 1 / n; });
  }
  add_sweep(report, "find", "old.so", [](double n) { return n; });
  add_sweep(report, "find", "new.so", [](double n) { return n * n; });
  const std::string text = words_of(report);
  EXPECT_EQ(text.substr(text.find("Growth")),
            "Growth\nsweep operand sizes growth fit\n"
            "find old.so 64 to 65,536 O(n) ±0.0%\nfind new.so 64 to 65,536 O(n^2) ±0.0%\n");
}

TEST(Sweeps, ChartsShowTheTimeOfOneElement) {
  Report report;
  add_sweep(report, "scan", "a.so", [](double n) { return 3 * n; });
  EXPECT_THAT(written(report, "html"), testing::HasSubstr(">3 ns</text>"));
}

TEST(Sweeps, CurvesThatRunTogetherDoNotCross) {
  Report report;
  add_sweep(report, "find", "old.so", [](double n) { return n; });
  add_sweep(report, "find", "new.so", [](double n) { return n * (n < 1000 ? 1.02 : 0.98); });
  EXPECT_THAT(sweeps_of(report).at(1).crossovers, testing::IsEmpty());
}

}  // namespace
}  // namespace bench::report_fixtures
