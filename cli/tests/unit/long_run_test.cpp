// The default must give the ratio of mean costs that long, uninterrupted runs would show.
#include <gmock/gmock.h>

#include "simulation.hpp"

namespace simulation {
namespace {

using namespace std::chrono_literals;

constexpr int seeds = 20;

auto is_slower_by(double ratio, double tolerance) {
  return [=](const Outcome& found) {
    return found.judgement.verdict == Verdict::slower &&
           std::abs(found.judgement.ratio / ratio - 1) < tolerance;
  };
}

// A function that goes on where it stopped, or one that starts anew in each call.
Model in_turn(const std::vector<double>& inputs_ns, bool starts_anew) {
  return {[=](const Life& life, double count) {
    const auto first = static_cast<std::size_t>(starts_anew ? 0 : life.iterations);
    double time = 0;
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
      time += inputs_ns[(first + i) % inputs_ns.size()];
    }
    return time;
  }};
}

TEST(LongRun, InputsTakenInTurnAllCount) {
  for (const bool anew : {false, true}) {
    const auto uneven = in_turn({45e4, 45e4, 45e4, 45e4, 65e4, 65e4, 65e4, 65e4}, anew);
    EXPECT_EQ(count_right(seeds, {steady(5e5), uneven}, {}, is_slower_by(1.1, 0.02)), seeds);
  }
}

TEST(LongRun, SlowIterationsGetTheFirstEight) {
  for (const bool anew : {false, true}) {
    for (const double ms : {40e6, 700e6}) {
      const auto late = in_turn({ms, ms, ms, ms, ms, ms, ms, 3 * ms}, anew);
      EXPECT_EQ(count_right(seeds, {steady(ms), late}, {}, is_slower_by(1.25, 0.05)), seeds) << ms;
    }
  }
}

TEST(LongRun, ACostThatComesWithAgeIsSeen) {
  for (const double young_iterations : {2e4, 1e5, 2e5}) {
    const Model ageing{[=](const Life& life, double count) {
      return 1000 * (count + std::clamp(life.iterations + count - young_iterations, 0.0, count));
    }};
    const auto is_slower = [](const Outcome& found) { return found.judgement.passed == false; };
    EXPECT_EQ(count_right(seeds, {steady(1000), ageing}, {.criteria = {.claim = Claim::as_fast_as}},
                          is_slower),
              seeds);
  }
}

TEST(LongRun, WorkOnATimerIsPaidOnce) {
  const Model flushing{[](const Life& life, double count) {
    const double due = std::floor((life.age_ns + 1250 * count) / 12.5e6) -
                       std::floor((life.age_ns - life.idle_ns) / 12.5e6);
    return 1000 * count + 2.5e6 * due;
  }};
  EXPECT_EQ(count_right(seeds, {flushing, steady(1450)}, {}, is_slower_by(1.16, 0.03)), seeds);
}

TEST(LongRun, AWriterThatCatchesUpBetweenTurnsIsSeen) {
  const auto writing = [](double writer_ns) -> Model {
    return {
        .call_ns = [=](const Life&,
                       double count) { return std::max(1000 * count, writer_ns * (count - 8192)); },
        .uses_threads = true};
  };
  const auto is_slower = [](const Outcome& found) { return found.judgement.ratio > 2; };
  EXPECT_EQ(count_right(seeds, {writing(2000), writing(8000)}, {}, is_slower), seeds);
}

TEST(LongRun, ASlowdownInOneProcessInTenIsFoundAtItsSize) {
  const Model by_seed{
      [](const Life& life, double count) { return count * (life.seed % 10 == 0 ? 2000 : 1000); }};
  const Model by_chance{
      [](const Life& life, double count) { return count * (life.luck > 0.8 ? 2000 : 1000); }};
  for (const Model& model : {by_seed, by_chance}) {
    EXPECT_GE(count_right(40, {steady(1000), model}, {}, is_slower_by(1.1, 0.04)), 38);
  }
}

TEST(LongRun, APauseThatMostLongRunsMeetIsNotOutvoted) {
  const Model unlucky{[](const Life& life, double count) {
    return 1000 * count + (count > 1e5 && life.luck > -0.4 ? 150e6 : 0);
  }};
  const auto is_same = [](const Outcome& found) {
    return found.judgement.verdict == Verdict::same;
  };
  // Three in ten first runs do not meet it.
  EXPECT_LE(count_right(100, {steady(1000), unlucky}, {}, is_same), 40);
}

TEST(LongRun, ANeighbourThatSlowsWholeRunsDoesNotMaskAPeriodicCost) {
  const Model every_tenth{[](const Life& life, double count) {
    return 16e5 *
           (count + std::floor((life.iterations + count) / 10) - std::floor(life.iterations / 10));
  }};
  int passes = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Machine machine(seed);
    machine.drift = 0.2;
    machine.period = 60e6 + 3e6 * static_cast<double>(seed);
    const Settings gate{.criteria = {.margin = 0.03, .claim = Claim::as_fast_as}};
    const Outcome found = measure(machine, {steady(16e5), every_tenth}, gate);
    if (found.judgement.passed != true) continue;
    ++passes;
    EXPECT_FALSE(found.results[0].recipe->takes_turns) << seed;
  }
  EXPECT_LE(passes, 2);  // the 5% of intervals that miss
}

TEST(LongRun, NoiseOnOneSideIsNoChange) {
  Model struck = steady(1000);
  struck.hiccups = 0.05;
  const auto is_same = [](const Outcome& found) {
    EXPECT_FALSE(is_change(found.judgement.verdict));
    return found.judgement.verdict == Verdict::same;
  };
  EXPECT_GE(count_right(seeds, {steady(1000), struck}, {}, is_same), seeds * 3 / 4);
  EXPECT_GE(count_right(seeds, {struck, steady(1000)}, {}, is_same), seeds * 3 / 4);
}

TEST(LongRun, ACostThatDependsOnTheCountIsComparedAtEqualCounts) {
  const auto formatting = [](double each_digit_ns) -> Model {
    return {
        [=](const Life&, double count) { return count * each_digit_ns * std::log10(count + 9); }};
  };
  for (const double factor : {3, 10}) {
    EXPECT_EQ(count_right(seeds, {formatting(10), formatting(10 * factor)}, {},
                          is_slower_by(factor, 0.02)),
              seeds);
  }
}

TEST(LongRun, MinTimeHoldsWithAFixedCountAndWithSamples) {
  const Model rare{[](const Life& life, double count) {
    return count +
           4e8 * (std::floor((life.iterations + count) / 4e8) - std::floor(life.iterations / 4e8));
  }};
  for (const Settings& settings :
       {Settings{.iterations = 1000, .min_time = 1s},
        Settings{.method = Method::fixed_samples, .samples = 5, .min_time = 1s}}) {
    EXPECT_EQ(count_right(5, {steady(1), rare}, settings, is_slower_by(2, 0.3)), 5);
  }
}

TEST(LongRun, ASuspectAmongManySlowTestsIsSettled) {
  const auto slow = [](double ms) -> Model {
    return {[=](const Life& life, double count) { return count * (ms + 15 * life.luck) * 1e6; }};
  };
  const Settings gate{.criteria = {.margin = 0.03, .claim = Claim::as_fast_as, .suite_size = 200}};
  const auto fails = [](const Outcome& found) { return found.judgement.passed == false; };
  EXPECT_EQ(count_right(seeds, {slow(300), slow(390)}, gate, fails), seeds);
}

TEST(LongRun, AClearChangeGetsItsSize) {
  const auto rough = [](double cost) -> Model {
    return {[=](const Life& life, double count) { return count * cost * (1 + 0.3 * life.luck); }};
  };
  const auto is_sized = [](const Outcome& found) {
    return found.judgement.interval->high < 1.1 * found.judgement.interval->low;
  };
  EXPECT_EQ(count_right(seeds, {rough(1000), rough(2000)}, {}, is_sized), seeds);
}

TEST(LongRun, TurnsThatCostMoreGiveTheRatioButNotTheTime) {
  const auto training = [](double cost) -> Model {
    return {[=](const Life&, double count) { return count * cost * (count < 5e4 ? 2 : 1); }};
  };
  const auto found = measure({training(1000), training(1100)});
  EXPECT_TRUE(found.results[0].recipe->takes_turns);
  EXPECT_NEAR(found.judgement.ratio, 1.1, 0.01);
  EXPECT_NEAR(found.results[0].samples_ns[0], 1000, 30);
}

TEST(LongRun, TheTimeOfALoneTestIsThatOfALongRun) {
  const Model ageing{[](const Life& life, double count) {
    return 1000 * (count + std::clamp(life.iterations + count - 4e4, 0.0, count));
  }};
  const auto is_old = [](const Outcome& found) { return found.results[0].samples_ns[0] > 1900; };
  EXPECT_EQ(count_right(seeds, {ageing}, {}, is_old), seeds);
}

}  // namespace
}  // namespace simulation
