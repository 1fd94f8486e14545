#pragma once

#include <array>
#include <cmath>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "measure/launcher.hpp"
#include "measure/suite.hpp"
#include "results/judge.hpp"

// A machine with a fake clock, on which tests are formulas.
namespace simulation {

using namespace bench;

// What one worker has done so far.
struct Life {
  double iterations = 0;
  double busy_ns = 0;
  double evicted = 0;  // iterations whose data has left the caches
  double luck = 0;     // drawn once, from -1 to 1
  double idle_ns = 0;  // since its last call
  double age_ns = 0;   // on the wall clock
  std::uint64_t seed = 0;
};

struct Model {
  std::function<double(const Life&, double count)> call_ns;
  std::uint64_t batch = 1;
  double working_set = 0;  // in iterations; it leaves the caches in a wait of 20 ms
  bool sleeps = false;
  std::uint64_t memory_bytes = 0;
  double hiccups = 0;  // the chance that a call loses 0.2 ms to noise that strikes this side alone
  bool uses_threads = false;  // and so takes twice as long on one core
};

inline Model steady(double nanoseconds) {
  return {[=](const Life&, double count) { return count * nanoseconds; }};
}

class Machine final : public Launcher {
 public:
  explicit Machine(std::uint64_t own_seed) : seed(own_seed), random_(seed) {}

  Test add(Model model) {
    auto plugin = std::make_shared<PluginFile>(PluginFile{std::to_string(models_.size())});
    models_[plugin->operand] = std::move(model);
    return {plugin, "test"};
  }

  std::unique_ptr<Worker> start(const PluginFile& plugin, const Placement& placement) override {
    now_ns_ += 1e6;
    return std::make_unique<FakeWorker>(*this, models_.at(plugin.operand), placement.is_confined);
  }
  Duration now() override { return Duration(static_cast<std::int64_t>(now_ns_)); }
  Duration clock_error(Clock clock) override {
    return std::max(Duration(50), clock == Clock::cpu ? cpu_step : Duration{});
  }

  double seconds() const { return now_ns_ / 1e9; }

  const std::uint64_t seed;
  double drift = 0.005;      // the amplitude of a slow change in speed
  double period = 37e6;      // of that change, over two pi
  double preemptions = 0.0;  // the chance that a call loses 3 ms to another process
  Duration cpu_step{1};

 private:
  class FakeWorker final : public Worker {
   public:
    FakeWorker(Machine& machine, const Model& model, bool is_on_one_core)
        : machine_(machine), model_(model), is_on_one_core_(is_on_one_core) {
      life_.luck = std::uniform_real_distribution(-1.0, 1.0)(machine.random_);
    }

    void send(Message message) override { reply_ = reply_to(message); }
    Message receive() override { return reply_; }
    std::optional<Ended> await_exit() override { return std::nullopt; }

   private:
    Message reply_to(const Message& message) {
      if (const auto* order = std::get_if<Order>(&message)) {
        life_.seed = order->seed;
        return Ready{.is_plain = true};
      }
      const std::uint64_t asked = std::get<Slice>(message).iterations;
      const std::uint64_t count = (asked + model_.batch - 1) / model_.batch * model_.batch;
      if (count == 0) return Closing{.peak_memory_bytes = model_.memory_bytes};
      life_.idle_ns = machine_.now_ns_ - last_ran_ns_;
      life_.age_ns = machine_.now_ns_ - born_ns_;
      if (life_.iterations > 0 && life_.idle_ns > 20e6) life_.evicted = model_.working_set;
      double own_ns = model_.call_ns(life_, static_cast<double>(count));
      if (own_ns < 0) return Ended{.message = "crashed"};
      if (model_.uses_threads && is_on_one_core_) own_ns *= 2;
      life_.iterations += static_cast<double>(count);
      life_.busy_ns += own_ns;
      Timing timing = machine_.pass(own_ns, model_);
      timing.iterations = count;
      life_.evicted -= std::min(life_.evicted, static_cast<double>(count));
      last_ran_ns_ = machine_.now_ns_;
      return timing;
    }

    Machine& machine_;
    const Model& model_;
    const bool is_on_one_core_;
    Life life_;
    Message reply_;
    double born_ns_ = machine_.now_ns_;
    double last_ran_ns_ = born_ns_;
  };

  // Adds drift, jitter, and a timer interrupt of 30 us every 4 ms.
  Timing pass(double own_ns, const Model& model) {
    const double drifted =
        drift * period * (std::cos(now_ns_ / period) - std::cos((now_ns_ + own_ns) / period));
    double cpu_ns = own_ns * (1 + jitter_(random_)) + drifted + 50;
    if (std::bernoulli_distribution(model.hiccups)(random_)) cpu_ns += 200e3;
    cpu_ns += 30e3 * (std::floor((now_ns_ + cpu_ns) / 4e6) - std::floor(now_ns_ / 4e6));
    const double wall_ns = cpu_ns + (std::bernoulli_distribution(preemptions)(random_) ? 3e6 : 0);
    now_ns_ += wall_ns + 8e3;
    const Duration wall(static_cast<std::int64_t>(wall_ns));
    const auto steps_before = cpu_used_ / cpu_step;
    cpu_used_ += Duration(static_cast<std::int64_t>(model.sleeps ? 5e3 : cpu_ns + 400));
    const bool only_computed = !model.sleeps && !model.uses_threads;
    return {.span = wall,
            .wall = wall,
            .cpu = (cpu_used_ / cpu_step - steps_before) * cpu_step,
            .displaced = only_computed && cpu_step == Duration(1)
                             ? Duration(static_cast<std::int64_t>(wall_ns - cpu_ns))
                             : Duration{},
            .waits = model.sleeps ? 1 : 0,
            .only_computed = only_computed};
  }

  std::mt19937_64 random_;
  std::normal_distribution<double> jitter_{0, 0.003};
  std::map<std::string, Model> models_;
  double now_ns_ = 0;
  Duration cpu_used_{};
};

struct Outcome {
  std::vector<Result> results;
  Judgement judgement;  // of the last against the first
  double seconds = 0;
};

inline Outcome measure(Machine& machine, const std::vector<Model>& models,
                       const Settings& settings = {}) {
  std::vector<Test> tests;
  tests.reserve(models.size());
  for (const Model& model : models) tests.push_back(machine.add(model));
  std::deque<Measurement> suite;
  suite.emplace_back(tests, settings, machine.clock_error(settings.clock), machine.seed);
  measure_suite(suite, settings, std::array<Launcher*, 1>{&machine}, {});
  auto results = suite[0].results();
  return {results, judge(results.front(), results.back(), true, settings.criteria),
          machine.seconds()};
}

inline Outcome measure(const std::vector<Model>& models, const Settings& settings = {},
                       std::uint64_t seed = 1) {
  Machine machine(seed);
  return measure(machine, models, settings);
}

// On how many of the seeds the outcome is as wanted.
inline int count_right(int seeds, const std::vector<Model>& models, const Settings& settings,
                       const std::function<bool(const Outcome&)>& is_right) {
  int right = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    right += is_right(measure(models, settings, static_cast<std::uint64_t>(seed))) ? 1 : 0;
  }
  return right;
}

}  // namespace simulation
