#include <gmock/gmock.h>

#include "simulation.hpp"
#include "stats/descriptive.hpp"

namespace simulation {
namespace {

using namespace std::chrono_literals;

// Iterations of 1 us, and one pause after every `period_ms` of them.
Model pausing(double period_ms, double share, bool counts_anew_in_each_call) {
  return {[=](const Life& life, double count) {
    const double period = period_ms * 1000;
    const double before = counts_anew_in_each_call ? 0 : life.iterations;
    const double pauses = std::floor((before + count) / period) - std::floor(before / period);
    return 1000 * (count + pauses * period * share);
  }};
}

Model with_entry_cost(double entry_ns, double nanoseconds) {
  return {[=](const Life&, double count) { return entry_ns + count * nanoseconds; }};
}

TEST(HardCase, ARegularPauseIsSeen) {
  for (const bool counts_anew : {false, true}) {
    for (const double period_ms : {2, 10, 25}) {
      for (const double share : {0.05, 0.2}) {
        const auto found = measure({steady(1000), pausing(period_ms, share, counts_anew)});
        SCOPED_TRACE(testing::Message() << period_ms << " ms, " << share << ", " << counts_anew);
        EXPECT_EQ(found.judgement.verdict, Verdict::slower);
        EXPECT_NEAR(found.judgement.ratio, 1 + share, share / 2);
      }
    }
  }
}

TEST(HardCase, TheIntervalHoldsTheSizeOfARarePause) {
  for (const double period_ms : {16, 25, 27}) {
    int held = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const auto found = measure({steady(1000), pausing(period_ms, 0.2, false)}, {}, seed);
      held += found.judgement.interval->low <= 1.2 && found.judgement.interval->high >= 1.2;
    }
    EXPECT_GE(held, 19) << period_ms;
  }
}

TEST(HardCase, ARegularPauseIsNeverSameOnABusyMachine) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Machine machine(seed);
    machine.drift = 0.15;
    machine.preemptions = 0.03;
    EXPECT_NE(measure(machine, {steady(1000), pausing(25, 0.05, false)}).judgement.verdict,
              Verdict::same);
  }
}

TEST(HardCase, MinTimeShowsARarerPause) {
  const std::vector models{steady(1000), pausing(500, 0.2, false)};
  EXPECT_EQ(measure(models).judgement.verdict, Verdict::same);
  EXPECT_EQ(measure(models, {.min_time = 1s, .max_time = 20s}).judgement.verdict, Verdict::slower);
}

TEST(HardCase, MinTimeAlsoHoldsForThreads) {
  std::vector models{steady(1000), pausing(500, 0.2, false)};
  for (Model& model : models) model.uses_threads = true;
  EXPECT_EQ(measure(models, {.min_time = 1s, .max_time = 20s}).judgement.verdict, Verdict::slower);
}

TEST(HardCase, SetupInEachCallDoesNotDiluteTheRatio) {
  for (const double entry_ns : {3e3, 50e3, 2e6, 200e6}) {
    const auto found = measure({with_entry_cost(entry_ns, 1000), with_entry_cost(entry_ns, 1080)});
    EXPECT_NEAR(found.judgement.ratio, 1.08, 0.01) << entry_ns;
    EXPECT_EQ(found.judgement.verdict, Verdict::slower) << entry_ns;
    EXPECT_NEAR(found.results[1].recipe->entry_ns, entry_ns, entry_ns / 10);
    EXPECT_TRUE(has_warning(found.results[1], "entry_cost"));
  }
}

TEST(HardCase, SetupOnOneSideIsNoSlowdown) {
  for (const double nanoseconds : {10.0, 60e3}) {
    const auto found = measure({steady(nanoseconds), with_entry_cost(20e3, nanoseconds)});
    EXPECT_EQ(found.judgement.verdict, Verdict::same) << nanoseconds;
  }
}

TEST(HardCase, InputsThatShortCallsLearnGetTheRatioOfLongCalls) {
  const auto seeded = [](double learnt_ns, double fresh_ns) -> Model {
    return {[=](const Life&, double count) { return count * (count < 60 ? learnt_ns : fresh_ns); }};
  };
  const auto found = measure({seeded(3750, 28000), seeded(3000, 30800)});
  EXPECT_NEAR(found.judgement.ratio, 1.1, 0.01);
}

TEST(HardCase, ACostDrawnAtLoadIsNoChange) {
  const Model lucky{
      [](const Life& life, double count) { return count * (life.luck < 0 ? 970 : 1030); }};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_THAT(measure({lucky, lucky}, {.max_time = 1s}, seed).judgement.verdict,
                testing::AnyOf(Verdict::same, Verdict::undecided));
  }
}

TEST(HardCase, AnUnluckyProbeDoesNotGiveEqualSidesUnequalCounts) {
  std::optional<double> first_luck;
  const Model first_is_slow{[&](const Life& life, double count) {
    if (!first_luck) first_luck = life.luck;
    return count * (life.luck == first_luck ? 5000 : 1000);
  }};
  const auto found = measure({steady(1000), first_is_slow});
  EXPECT_EQ(found.results[0].iterations, found.results[1].iterations);
  EXPECT_EQ(found.judgement.verdict, Verdict::same);
}

TEST(HardCase, ASlowFirstCallIsLeftOut) {
  for (const double nanoseconds : {1e3, 100e6}) {
    const Model slow_start{[=](const Life& life, double count) {
      return (life.iterations == 0 ? 50e6 : 0) + count * nanoseconds;
    }};
    EXPECT_NEAR(measure({steady(nanoseconds), slow_start}).judgement.ratio, 1, 0.01);
  }
}

TEST(HardCase, ACostThatSettlesLateIsMeasuredAfterThat) {
  for (const double cold_ns : {1100, 3000}) {
    for (const double settles_ms : {5, 30, 50}) {
      const Model warming{[=](const Life& life, double count) {
        const double cold = std::clamp((settles_ms * 1e6 - life.busy_ns) / cold_ns, 0.0, count);
        return cold * cold_ns + (count - cold) * 1000;
      }};
      SCOPED_TRACE(testing::Message() << cold_ns << " ns for " << settles_ms << " ms");
      EXPECT_EQ(measure({steady(1000), warming}).judgement.verdict, Verdict::same);
      EXPECT_NEAR(measure({warming}).results[0].samples_ns[0], 1000, 20);
    }
  }
}

TEST(HardCase, LostCachesAreNoChange) {
  Model large{[](const Life& life, double count) {
    return 1000 * count + 500 * std::min(life.evicted, count);
  }};
  large.working_set = 5000;
  const auto found = measure({large, large});
  EXPECT_EQ(found.judgement.verdict, Verdict::same);
  EXPECT_LT(found.seconds, 1);
}

TEST(HardCase, ATestWithThreadsIsNotHeldOnOneCore) {
  Model threaded = steady(500);
  threaded.uses_threads = true;
  EXPECT_NEAR(measure({steady(1000), threaded}).judgement.ratio, 0.5, 0.01);
}

TEST(HardCase, SleepsGiveTheirRatioInBoundedTime) {
  std::vector models{steady(1e6), steady(2e6)};
  for (Model& model : models) model.sleeps = true;
  const auto found = measure(models);
  EXPECT_NEAR(found.judgement.ratio, 2, 0.05);
  EXPECT_LT(found.seconds, 2);
}

TEST(HardCase, SidesMayDifferTenThousandFold) {
  const auto found = measure({steady(100), steady(1e6)});
  EXPECT_NEAR(found.judgement.ratio, 1e4, 200);
  EXPECT_LT(found.seconds, 2);
}

TEST(HardCase, AnIterationMayTakeTwoSeconds) {
  const auto found = measure({steady(2e9), steady(2.2e9)});
  EXPECT_EQ(found.judgement.verdict, Verdict::slower);
  EXPECT_LT(found.seconds, 90);  // 34 of them are the first eight iterations
}

TEST(HardCase, ALargeBatchCostsNoMoreTimeThanALongIteration) {
  for (const double batch : {3e2, 1e4, 1e6}) {
    std::vector models{steady(1000), steady(1100)};
    for (Model& model : models) model.batch = static_cast<std::uint64_t>(batch);
    const auto found = measure(models);
    EXPECT_NEAR(found.judgement.ratio, 1.1, 0.02) << batch;
    EXPECT_LT(found.seconds, 1.5 * measure({steady(1000 * batch), steady(1100 * batch)}).seconds)
        << batch;
  }
}

TEST(HardCase, ABodyThatIgnoresItsCountGetsNoRate) {
  for (const double call_ns : {0.0, 1e6}) {
    const auto found = measure({steady(1000), with_entry_cost(call_ns, 0)});
    EXPECT_TRUE(found.results[1].samples_ns.empty());
    EXPECT_TRUE(has_warning(found.results[1], "no_rate"));
    EXPECT_EQ(found.judgement.verdict, Verdict::undecided);
    EXPECT_LT(measure({with_entry_cost(call_ns, 0)}).seconds, 0.05);
  }
}

TEST(HardCase, ASlowTestDoesNotShortenTheCallsOfOthersInARanking) {
  const Model quadratic{[](const Life&, double count) { return count * (20 + count / 50); }};
  std::vector<double> ratios(5);  // one interrupt can double a slice of the baseline
  for (std::size_t seed = 0; seed < ratios.size(); ++seed) {
    ratios[seed] =
        measure({steady(1), quadratic, steady(5e6), steady(2)}, {}, seed).judgement.ratio;
  }
  EXPECT_NEAR(stats::median(ratios), 2, 0.05);
}

TEST(HardCase, AGrowingCostIsComparedAtOneCount) {
  const Model quadratic{[](const Life&, double count) { return count * (20 + count / 50); }};
  for (const Settings& settings :
       {Settings{}, Settings{.method = Method::fixed_samples, .samples = 10}}) {
    const auto found = measure({steady(2), quadratic}, settings);
    EXPECT_EQ(found.results[0].iterations, found.results[1].iterations);
    EXPECT_TRUE(has_warning(found.results[1], "cost_grows"));
    EXPECT_LT(found.seconds, 10);  // one leap to the long run would take 10 minutes
  }
}

}  // namespace
}  // namespace simulation
