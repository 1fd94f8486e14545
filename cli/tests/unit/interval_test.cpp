#include "stats/interval.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "results/judge.hpp"

namespace bench {
namespace {

using namespace stats;

const std::vector<double> xs{10.1, 9.8, 10.4, 10.0, 9.7, 10.2, 13.5, 9.9, 10.3, 10.1};
const std::vector<double> ys{11.0, 10.6, 11.5, 10.9, 10.8, 11.1, 14.1, 10.7, 11.6, 11.2};

void expect_interval(const Interval& actual, double low, double high) {
  EXPECT_NEAR(actual.low, low, 1e-9);
  EXPECT_NEAR(actual.high, high, 1e-9);
}

// The expected values in these tests are SciPy's.
TEST(Interval, OfAMeanIsStudents) {
  expect_interval(interval_of(mean_estimate(xs), 0.05, Stopping::fixed), 9.605556513294172,
                  11.194443486705826);
}

TEST(Interval, OfATrimmedMeanHasYuensError) {
  const Estimate estimate = trimmed_mean_estimate(xs, 0.2);
  EXPECT_NEAR(estimate.value, 10.1, 1e-12);
  EXPECT_NEAR(estimate.standard_error, 0.09309493362512632, 1e-12);
}

TEST(Interval, OfARatioEndsWhereTheTTestRejects) {
  expect_interval(ratio_of_means_interval(xs, ys, true, 0.05), 1.073852891008744,
                  1.111032750153565);
  expect_interval(ratio_of_means_interval(xs, ys, false, 0.05), 0.9951149542801058,
                  1.1986656540669727);
}

// There the likelihood ratio, integrated numerically over the effect size, reaches 1 / 0.02.
TEST(Interval, OfAnEarlyLookEndsWhereTheMartingaleCrosses) {
  EXPECT_NEAR(interval_of({0, 1, 20}, 0.04, Stopping::early).high, 3.865386297780611, 1e-6);
}

using Noise = std::function<double(std::mt19937_64&)>;  // the logarithm of one process's luck

const std::map<std::string, Noise> noises{
    {"normal", [](auto& random) { return std::normal_distribution(0.0, 0.012)(random); }},
    {"skewed", [](auto& random) { return std::exponential_distribution(60.0)(random); }},
    {"two-humped",
     [](auto& random) {
       return std::normal_distribution(random() % 3 == 0 ? 0.03 : 0.0, 0.002)(random);
     }},
    {"heavy-tailed", [](auto& random) { return 0.006 * std::student_t_distribution(1.5)(random); }},
};

// Looks as a measurement does, and stops at a verdict or at the last pair. The budget of a
// measurement allows about a hundred times the pairs of its first look.
Judgement watch_pairs(const Noise& noise, double ratio, const Criteria& criteria,
                      std::mt19937_64& random, std::size_t first = 4, std::size_t last = 40) {
  Result baseline{.method = Method::adaptive, .estimator = Estimator::sequential_mean};
  Result subject = baseline;
  for (std::size_t look = first;; look = look_after(look)) {
    while (subject.samples_ns.size() < look) {
      baseline.samples_ns.push_back(std::exp(noise(random)));
      subject.samples_ns.push_back(std::exp(noise(random)) * ratio);
    }
    Judgement judgement = judge(baseline, subject, true, criteria);
    if (is_settled(judgement, criteria) || look >= last) return judgement;
  }
}

// With no margin, every look can end it wrongly.
TEST(EarlyStopping, AllLooksTogetherMissNoMoreThanOneTimeInTwenty) {
  std::mt19937_64 random(1);
  int missed = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    missed +=
        is_change(watch_pairs(noises.at("normal"), 1, {.margin = 0}, random, 44, 2000).verdict);
  }
  EXPECT_LE(missed, 50);
}

TEST(EarlyStopping, OneMorePairDoesNotWidenTheIntervalSeveralTimesOver) {
  std::mt19937_64 random(1);
  Result baseline{.estimator = Estimator::sequential_mean, .samples_ns = {1, 1, 1, 1}};
  Result subject{.estimator = Estimator::sequential_mean, .samples_ns = {1.29, 1.31, 1.28, 1.32}};
  const auto width = [&] {
    const Interval interval = *judge(baseline, subject, true, {.suite_size = 200}).interval;
    return interval.high - interval.low;
  };
  for (int pair = 0; pair < 100; ++pair) {
    const double before = width();
    baseline.samples_ns.push_back(1);
    subject.samples_ns.push_back(1.3 * std::exp(noises.at("normal")(random)));
    subject.stopped_early = !subject.stopped_early;
    EXPECT_LT(width(), 1.5 * before);
  }
}

TEST(EarlyStopping, TheIntervalHoldsTheTruth) {
  std::mt19937_64 random(1);
  for (const auto& [name, noise] : noises) {
    for (const double ratio : {1.0, 1.01, 1.02}) {
      constexpr int trials = 2000;
      int held = 0;
      for (int trial = 0; trial < trials; ++trial) {
        const Interval interval = *watch_pairs(noise, ratio, {}, random).interval;
        held += interval.low <= ratio && ratio <= interval.high ? 1 : 0;
      }
      EXPECT_GE(held, trials * 95 / 100) << name << " at " << ratio;
    }
  }
}

// With no margin to hide in, which is the worst case.
TEST(EarlyStopping, ASuiteOfUnchangedTestsSeldomRaisesAnyAlarm) {
  std::mt19937_64 random(1);
  const Criteria criteria{.margin = 0, .suite_size = 200};
  constexpr int suites = 60;
  int alarmed = 0;
  for (int suite = 0; suite < suites; ++suite) {
    const Noise& noise = std::next(noises.begin(), suite % 4)->second;
    bool any = false;
    for (std::size_t test = 0; test < criteria.suite_size; ++test) {
      const Verdict verdict = watch_pairs(noise, 1, criteria, random).verdict;
      any = any || verdict == Verdict::slower || verdict == Verdict::faster;
    }
    alarmed += any ? 1 : 0;
  }
  EXPECT_LE(alarmed, suites * 5 / 100);
}

}  // namespace
}  // namespace bench
