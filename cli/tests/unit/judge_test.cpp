#include "results/judge.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace bench {
namespace {

// Ten samples whose mean's interval against a constant baseline reaches about `reach` each way.
Judgement judge_around(double mean, double reach, const Criteria& criteria = {}) {
  Result subject;
  for (int i = 0; i < 10; ++i)
    subject.samples_ns.push_back(mean + reach * (i % 2 ? 1.326 : -1.326));
  return judge({.samples_ns = std::vector(10, 1.0)}, subject, true, criteria);
}

TEST(Judge, AVerdictNeedsTheWholeInterval) {
  EXPECT_EQ(judge_around(1.02, 0.009).verdict, Verdict::slower);
  EXPECT_EQ(judge_around(1.02, 0.011).verdict, Verdict::undecided);
  EXPECT_EQ(judge_around(0.98, 0.009).verdict, Verdict::faster);
  EXPECT_EQ(judge_around(1.005, 0.004).verdict, Verdict::same);
  EXPECT_EQ(judge_around(1.005, 0.006).verdict, Verdict::undecided);
}

TEST(Judge, AClaimIsDecidedApartFromTheVerdict) {
  const Criteria as_fast{.claim = Claim::as_fast_as};
  const Criteria faster{.claim = Claim::faster_than};
  EXPECT_EQ(judge_around(0.9875, 0.0175, as_fast).passed, true);
  EXPECT_EQ(judge_around(0.9875, 0.0175, faster).passed, std::nullopt);
  EXPECT_EQ(judge_around(1.02, 0.02, faster).passed, false);
  EXPECT_EQ(judge_around(1.02, 0.02, as_fast).passed, std::nullopt);
}

TEST(Judge, OnlyAnAlarmPaysForTheSizeOfTheSuite) {
  const Criteria suite{.claim = Claim::as_fast_as, .suite_size = 200};
  EXPECT_EQ(judge_around(1.02, 0.009, suite).verdict, Verdict::undecided);
  EXPECT_DOUBLE_EQ(judge_around(1.2, 0.009, suite).confidence, 1 - 0.05 / 200);
  EXPECT_EQ(judge_around(1, 0.009, suite).passed, true);
  EXPECT_EQ(judge_around(0.93, 0.05, suite).passed, true);
  EXPECT_EQ(judge_around(1.07, 0.05, suite).passed, std::nullopt);
}

TEST(Clocks, ResultsMeetOnOneThatAllHave) {
  const Result on_cpu{.clock = Clock::cpu, .samples_ns = {7}, .other_clock_samples_ns = {10}};
  std::vector results{on_cpu, Result{.samples_ns = {20}, .other_clock_samples_ns = {7}}};
  unify_clocks(results);
  EXPECT_EQ(results[0].clock, Clock::wall);
  EXPECT_EQ(judge(results[0], results[1], false, {}).ratio, 2);

  results[0] = {.clock = Clock::cpu, .samples_ns = {7}};
  unify_clocks(results);
  EXPECT_EQ(judge(results[0], results[1], false, {}).ratio, 1);
}

TEST(Judge, EverySampleCountsInTheRatio) {
  const Result baseline{.estimator = Estimator::sequential_mean,
                        .samples_ns = std::vector(20, 10.0)};
  Result subject = baseline;
  subject.samples_ns[3] = subject.samples_ns[13] = 12;
  EXPECT_DOUBLE_EQ(judge(baseline, subject, true, {}).ratio, 1.02);
  EXPECT_EQ(judge(baseline, subject, true, {}).verdict, Verdict::undecided);
}

TEST(Judge, AWallTimeThatChangedIsPointedOutOnTheCpuClock) {
  const Result baseline{.clock = Clock::cpu,
                        .samples_ns = std::vector(5, 10.0),
                        .other_clock_samples_ns = std::vector(5, 10.0)};
  Result subject = baseline;
  EXPECT_TRUE(judge(baseline, subject, true, {}).warnings.empty());
  subject.other_clock_samples_ns.assign(5, 15);
  EXPECT_EQ(judge(baseline, subject, true, {}).warnings.at(0).code, "wall_time_changed");
}

TEST(Judge, OnlyWorkThatIsSurelyGreaterExcusesALongerTime) {
  const Result baseline{
      .iterations = 100, .samples_ns = {1, 1}, .work = {{"bytes", 8}, {"items", 1}}};
  const auto ratio = [&](std::uint64_t count, double bytes, double items) {
    const Result subject{
        .iterations = count, .samples_ns = {2, 2}, .work = {{"bytes", bytes}, {"items", items}}};
    return judge(baseline, subject, true, {}).ratio;
  };
  EXPECT_EQ(ratio(100, 16, 2), 1);
  EXPECT_EQ(ratio(100, 16, 1), 2);
  EXPECT_EQ(ratio(50, 16, 2), 2);  // the same total, whatever the count
}

TEST(Judge, CallsThatAreMostlyClockAreNeverTheSame) {
  const Result tiny{.samples_ns = std::vector(5, 30.0),
                    .warnings = {{std::string(warning_code::clock_dominates), ""}}};
  EXPECT_EQ(judge(tiny, tiny, true, {}).verdict, Verdict::undecided);
}

}  // namespace
}  // namespace bench
