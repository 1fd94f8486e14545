#include <gmock/gmock.h>

#include <deque>

#include "measure/suite.hpp"
#include "results/summary.hpp"
#include "simulation.hpp"

namespace simulation {
namespace {

using namespace std::chrono_literals;

Model varying_by_process(double spread) {
  return {[=](const Life& life, double count) { return count * 1000 * (1 + spread * life.luck); }};
}

TEST(Measurement, StopsAsSoonAsTheAnswerIsKnown) {
  const auto same = measure({steady(1000), steady(1000)});
  const auto slower = measure({steady(1000), steady(1020)});
  EXPECT_EQ(same.judgement.verdict, Verdict::same);
  EXPECT_EQ(slower.judgement.verdict, Verdict::slower);
  EXPECT_LT(std::max(same.seconds, slower.seconds), 0.3);
}

TEST(Measurement, PairingCancelsDriftAndOtherProcesses) {
  Machine machine(1);
  machine.drift = 0.04;
  machine.preemptions = 0.05;
  EXPECT_NEAR(measure(machine, {steady(1000), steady(1020)}).judgement.ratio, 1.02, 0.003);
}

TEST(Measurement, KeepsToItsBudgetAndSaysWhatWouldSettleIt) {
  const auto found = measure({varying_by_process(0.3), varying_by_process(0.3)}, {.max_time = 1s});
  EXPECT_EQ(found.judgement.verdict, Verdict::undecided);
  EXPECT_THAT(found.judgement.warnings.at(0).message, testing::HasSubstr("--max-time"));
  EXPECT_NEAR(found.seconds, 1, 0.02);
}

TEST(Measurement, GivesUpOnARatioRightAtTheMargin) {
  int at_margin = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const auto found = measure({steady(1000), steady(1010)}, {}, seed);
    for (const Warning& warning : found.judgement.warnings)
      at_margin += warning.code == "at_margin";
    EXPECT_LT(found.seconds, 1);
  }
  EXPECT_GE(at_margin, 190);
}

TEST(Measurement, ACheckStopsOnItsClaim) {
  Model faster = varying_by_process(0.05);
  faster.call_ns = [inner = faster.call_ns](const Life& life, double count) {
    return inner(life, count) * 0.99;
  };
  const auto found = measure({steady(1000), faster}, {.criteria = {.claim = Claim::as_fast_as}});
  EXPECT_EQ(found.judgement.passed, true);
  EXPECT_EQ(found.judgement.verdict, Verdict::undecided);
  EXPECT_LT(found.seconds, 1);
}

TEST(Measurement, ALoneTestEndsAtTheMarginOrSoonAfter) {
  const auto calm = measure({steady(1000)});
  EXPECT_LT(summarize(calm.results[0]).interval_ns->high, 1020);
  EXPECT_LT(calm.seconds, 0.15);
  EXPECT_LT(measure({varying_by_process(0.3)}).seconds, 0.3);
}

TEST(Measurement, ADecidedSubjectDropsOut) {
  const auto found = measure({steady(1000), steady(2000), varying_by_process(0.05)});
  EXPECT_LT(found.results[1].samples_ns.size(), found.results[2].samples_ns.size());
  EXPECT_EQ(found.results[0].samples_ns.size(), found.results[2].samples_ns.size());
  EXPECT_NEAR(judge(found.results[0], found.results[1], true, {}).ratio, 2, 0.02);
}

TEST(Measurement, AFailedSubjectLeavesTheOthersPaired) {
  int workers = 0;
  const Model flaky{[&](const Life& life, double count) {
    if (life.iterations == 0) ++workers;
    return workers > 4 ? -1 : count * 1000;
  }};
  const auto found = measure({steady(1000), flaky, steady(1500)});
  EXPECT_EQ(found.results[1].status, Status::failed);
  EXPECT_TRUE(found.results[1].samples_ns.empty());
  EXPECT_NEAR(found.judgement.ratio, 1.5, 0.01);
}

TEST(Measurement, CalibrationStaysWithinAnInt) {
  double largest = 0;
  measure({{[&](const Life&, double count) {
    largest = std::max(largest, count);
    return count * 0.001;
  }}});
  EXPECT_EQ(largest, 2147483647);
}

TEST(Measurement, ACoarseCpuClockTellsAWaitFromAShortCall) {
  const auto objection_to = [](bool sleeps, std::uint64_t iterations) {
    Machine machine(1);
    machine.cpu_step = 15'625us;
    Model model = steady(1e6);
    model.sleeps = sleeps;
    const Settings settings{.method = Method::fixed_samples,
                            .clock = Clock::cpu,
                            .iterations = iterations,
                            .samples = 4};
    const auto found = measure(machine, {model, model}, settings);
    const Warning objection = found.judgement.warnings.at(0);
    EXPECT_EQ(has_warning(found.results[0], "mostly_waits"), objection.code == "mostly_waits");
    EXPECT_THAT(objection.message, testing::HasSubstr("--clock wall"));
    return objection.code;
  };
  EXPECT_EQ(objection_to(false, 1), "too_short");
  EXPECT_EQ(objection_to(true, 1), "too_short");
  EXPECT_EQ(objection_to(true, 100), "mostly_waits");
}

TEST(Suite, TimeLeftOverGoesToTheUndecided) {
  Machine machine(1);
  const Settings settings{.total_time = 3s};
  std::deque<Measurement> suite;
  for (const Model& model : {varying_by_process(0.3), steady(1000), steady(1000)}) {
    suite.emplace_back(std::vector{machine.add(model), machine.add(model)}, settings, machine, 1);
  }
  measure_suite(suite, settings, machine, [](const Progress&) {});
  EXPECT_NEAR(machine.seconds(), 3, 0.02);
  EXPECT_GT(suite[0].spent(), 2s);
  EXPECT_TRUE(suite[1].is_finished() && suite[2].is_finished());
}

}  // namespace
}  // namespace simulation
