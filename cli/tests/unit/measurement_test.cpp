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
  EXPECT_LT(std::max(same.seconds, slower.seconds), 0.85);  // the long runs take 0.5
}

TEST(Measurement, PairingCancelsDriftAndOtherProcesses) {
  Machine machine(1);
  machine.drift = 0.04;
  machine.preemptions = 0.05;
  EXPECT_NEAR(measure(machine, {steady(1000), steady(1020)}).judgement.ratio, 1.02, 0.003);
}

TEST(Measurement, KeepsToItsBudget) {
  const auto found = measure({varying_by_process(0.1), varying_by_process(0.1)}, {.max_time = 1s});
  EXPECT_LT(found.results[0].phases_ns.at("turns"), 1.02e9);
}

TEST(Measurement, AHopelessTestStopsEarlyAndSaysWhatWouldSettleIt) {
  const auto gives_up = [](const Outcome& found) {
    return found.judgement.verdict == Verdict::undecided && found.seconds < 4 &&
           found.judgement.warnings.at(0).message.find("--max-time") != std::string::npos;
  };
  EXPECT_GE(count_right(20, {varying_by_process(0.5), varying_by_process(0.5)}, {}, gives_up), 14);
}

TEST(Measurement, ACountedMetricPaysForNoTiming) {
  const auto found = measure({steady(1), steady(1)}, {.criteria = {.metric = "allocations"}});
  EXPECT_TRUE(found.results[0].samples_ns.empty());
  EXPECT_LT(found.seconds, 0.1);
}

// Runs the tasks one at a time, and notes the most cores that one asked for.
std::size_t cores_taken_by(const Model& model) {
  Machine machine(1);
  const Settings settings{.jobs = 4};
  Measurement measurement({machine.add(model), machine.add(model)}, settings, 50ns, 1);
  std::size_t cores = 0;
  while (const auto task = measurement.next_task()) {
    cores = std::max(cores, task->cores);
    task->run(machine)();
  }
  return cores;
}

TEST(Measurement, OnlySmallTestsThatComputeRunBesideOthers) {
  const auto work = steady(1000).call_ns;
  EXPECT_EQ(cores_taken_by({work}), 1U);
  EXPECT_EQ(cores_taken_by({.call_ns = work, .memory_bytes = 12'000'000}), 2U);
  EXPECT_EQ(cores_taken_by({.call_ns = work, .memory_bytes = 100'000'000}), 4U);
  EXPECT_EQ(cores_taken_by({.call_ns = work, .sleeps = true}), 4U);
  EXPECT_EQ(cores_taken_by({.call_ns = work, .uses_threads = true}), 4U);
}

TEST(Measurement, TasksMayEndInAnyOrder) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Machine machine(seed);
    const Settings settings{.jobs = 6};
    const Model ageing{[](const Life& life, double count) {
      return 1000 * (count + std::clamp(life.iterations + count - 4e4, 0.0, count));
    }};
    Measurement measurement(
        {machine.add(steady(1000)), machine.add(seed % 2 ? ageing : steady(2000))}, settings, 50ns,
        seed);
    std::mt19937_64 random(seed);
    std::vector<std::function<void()>> running;
    do {
      if (!running.empty()) {
        std::ranges::shuffle(running, random);
        running.back()();
        running.pop_back();
      }
      for (std::optional<Task> task; running.size() < 6 && (task = measurement.next_task());) {
        running.push_back(task->run(machine));
      }
    } while (!running.empty());
    const auto results = measurement.results();
    EXPECT_EQ(results[0].samples_ns.size(), results[1].samples_ns.size());
    EXPECT_NEAR(judge(results[0], results[1], true, {}).ratio, 2, 0.04);
  }
}

TEST(Measurement, GivesUpOnARatioRightAtTheMargin) {
  int at_margin = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const auto found = measure({steady(1000), steady(1010)}, {}, seed);
    for (const Warning& warning : found.judgement.warnings)
      at_margin += warning.code == "at_margin";
    EXPECT_LT(found.seconds, 2);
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
  EXPECT_LT(found.seconds, 1.5);
}

TEST(Measurement, ALoneTestEndsAtTheMarginOrSoonAfter) {
  const auto calm = measure({steady(1000)});
  EXPECT_LT(summarize(calm.results[0]).interval_ns->high, 1020);
  EXPECT_LT(calm.seconds, 0.4);
  EXPECT_LT(measure({varying_by_process(0.03)}).seconds, 0.55);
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
  const Settings settings{.total_time = 5s};
  std::deque<Measurement> suite;
  for (const Model& model : {varying_by_process(0.07), steady(1000), steady(1000)}) {
    suite.emplace_back(std::vector{machine.add(model), machine.add(model)}, settings, 50ns, 1);
  }
  measure_suite(suite, settings, std::array<Launcher*, 1>{&machine}, {});
  EXPECT_LT(machine.seconds(), 5.02);
  EXPECT_GT(suite[0].results()[0].phases_ns.at("turns"), 1.2e9);  // beyond its first share
  EXPECT_TRUE(suite[1].is_answered() && suite[2].is_answered());
}

}  // namespace
}  // namespace simulation
