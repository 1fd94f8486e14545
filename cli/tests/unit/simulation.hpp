#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "measure/launcher.hpp"
#include "measure/measurement.hpp"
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
};

struct Model {
  std::function<double(const Life&, double count)> call_ns;
  std::uint64_t batch = 1;
  double working_set = 0;  // in iterations; it leaves the caches in a wait of 20 ms
  bool sleeps = false;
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

  std::unique_ptr<Worker> start(const PluginFile& plugin) override {
    now_ns_ += 1e6;
    return std::make_unique<FakeWorker>(*this, models_.at(plugin.operand));
  }
  Duration now() override { return Duration(static_cast<std::int64_t>(now_ns_)); }
  Duration clock_error(Clock clock) override {
    return std::max(Duration(50), clock == Clock::cpu ? cpu_step : Duration{});
  }

  double seconds() const { return now_ns_ / 1e9; }

  const std::uint64_t seed;
  double drift = 0.005;      // the amplitude of a slow change in speed
  double preemptions = 0.0;  // the chance that a call loses 3 ms to another process
  Duration cpu_step{1};

 private:
  class FakeWorker final : public Worker {
   public:
    FakeWorker(Machine& machine, const Model& model) : machine_(machine), model_(model) {
      life_.luck = std::uniform_real_distribution(-1.0, 1.0)(machine.random_);
    }

    void send(Message message) override { reply_ = reply_to(message); }
    Message receive() override { return reply_; }
    std::optional<Ended> await_exit() override { return std::nullopt; }
    void share_core() override { is_on_one_core_ = true; }

   private:
    Message reply_to(const Message& message) {
      if (std::holds_alternative<Order>(message)) return Ready{};
      const std::uint64_t asked = std::get<Slice>(message).iterations;
      const std::uint64_t count = (asked + model_.batch - 1) / model_.batch * model_.batch;
      if (count == 0) return Closing{};
      if (life_.iterations > 0 && machine_.now_ns_ - last_ran_ns_ > 20e6)
        life_.evicted = model_.working_set;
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
    Life life_;
    Message reply_;
    double last_ran_ns_ = 0;
    bool is_on_one_core_ = false;
  };

  // Adds drift, jitter, and a timer interrupt of 30 us every 4 ms.
  Timing pass(double own_ns, const Model& model) {
    double cpu_ns = own_ns * (1 + drift * std::sin(now_ns_ / 37e6) + jitter_(random_)) + 50;
    cpu_ns += 30e3 * (std::floor((now_ns_ + cpu_ns) / 4e6) - std::floor(now_ns_ / 4e6));
    const double wall_ns = cpu_ns + (std::bernoulli_distribution(preemptions)(random_) ? 3e6 : 0);
    now_ns_ += wall_ns + 8e3;
    const Duration wall(static_cast<std::int64_t>(wall_ns));
    const auto steps_before = cpu_used_ / cpu_step;
    cpu_used_ += Duration(static_cast<std::int64_t>(model.sleeps ? 5e3 : cpu_ns + 400));
    return {.span = wall,
            .wall = wall,
            .cpu = (cpu_used_ / cpu_step - steps_before) * cpu_step,
            .waits = model.sleeps ? 1 : 0,
            .shared_work = model.uses_threads};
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
  Measurement measurement(tests, settings, machine, machine.seed);
  measurement.advance(measurement.own_budget());
  auto results = measurement.results();
  return {results, judge(results.front(), results.back(), true, settings.criteria),
          machine.seconds()};
}

inline Outcome measure(const std::vector<Model>& models, const Settings& settings = {},
                       std::uint64_t seed = 1) {
  Machine machine(seed);
  return measure(machine, models, settings);
}

}  // namespace simulation
