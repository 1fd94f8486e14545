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
  return judge({.samples_ns = std::vector(10, 1.0)}, subject, false, criteria);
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
}

TEST(Judge, TimesOnDifferentClocksUseTheOneThatBothHave) {
  const Result wall{.samples_ns = std::vector(5, 10.0)};
  const Result both{.clock = Clock::cpu,
                    .samples_ns = std::vector(5, 7.0),
                    .other_clock_samples_ns = std::vector(5, 10.0)};
  EXPECT_EQ(judge(wall, both, false, {}).verdict, Verdict::same);
  EXPECT_EQ(judge(both, wall, false, {}).verdict, Verdict::same);
}

TEST(Judge, CallsThatAreMostlyClockAreNeverTheSame) {
  const Result tiny{.samples_ns = std::vector(5, 30.0),
                    .warnings = {{std::string(warning_code::clock_dominates), ""}}};
  EXPECT_EQ(judge(tiny, tiny, true, {}).verdict, Verdict::undecided);
}

}  // namespace
}  // namespace bench
