#include "measure/counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <list>
#include <optional>

#include "error.hpp"
#include "measure/crew.hpp"
#include "measure/rounds.hpp"
#include "platform/allocations.hpp"
#include "platform/events.hpp"

namespace bench {
namespace {

// Counts are 1, 32, 1024 and so on. Time decides only where that series ends, so it seldom matters.
constexpr std::uint64_t count_step = 32;
constexpr std::uint64_t most_iterations = 1U << 20;
constexpr double routine_call_ns = 4e6;
constexpr double requested_call_ns = 500e6;
constexpr double slowest_routine_start_ns = 20e6;

// What one kind of worker counts.
struct Census {
  Counting counting;
  std::string_view title;
  std::string_view warning_code;
  std::array<std::string_view, 2> deciding_metrics;
  void (*require_support)();

  bool decides(const Settings& settings) const {
    return std::ranges::count(deciding_metrics, settings.criteria.metric) != 0;
  }
  bool is_requested(const Settings& settings) const {
    return settings.details || decides(settings);
  }
  Warning unknown_since(std::string_view reason) const {
    return {std::string(warning_code), fmt::format("{} are unknown: {}", title, reason)};
  }
};

constexpr std::array censuses{
    Census{.counting = Counting::allocations,
           .title = "allocations",
           .warning_code = "no_allocations",
           .deciding_metrics = {"allocations", "allocated_bytes"},
           .require_support = require_visible_allocations},
    Census{.counting = Counting::hardware_events,
           .title = "hardware counters",
           .warning_code = "no_counters",
           .deciding_metrics = {"instructions"},
           .require_support = [] { const EventCounter probe(Event::instructions); }},
};

std::optional<Warning> machine_obstacle(const Census& census, const Settings& settings) {
  try {
    census.require_support();
    return std::nullopt;
  } catch (const Error& error) {
    const Warning warning = census.unknown_since(error.what());
    if (!census.decides(settings)) return warning;
    throw Error(fmt::format("{}; leave out --metric {} to compare times", warning.message,
                            settings.criteria.metric));
  }
}

// One test's worker. Whatever goes wrong in it costs the test only these metrics: a fault of the
// test's own will show again in the timed workers.
class CountingWorker {
 public:
  CountingWorker(const CountedTest& test, const Census& census, Launcher& launcher)
      : result_(*test.result), census_(census) {
    attempt([&] {
      const Crew::Member member{test.test};
      Random same_each_time;
      crew_.emplace(launcher, std::span(&member, 1), Order{.counting = census.counting},
                    same_each_time);
      first_call_ns_ = busy_time(crew_->call(0, 1));
    });
  }

  double first_call_ns() const { return first_call_ns_; }

  // Counts a short call and one with `count` more iterations. What each call costs whatever its
  // length is not in the difference. Returns the time of those iterations.
  double count_over(std::uint64_t count) {
    double nanoseconds = 0;
    attempt([&] {
      Timing few = crew_->call(0, 1);
      const Timing many = crew_->call(0, few.iterations + count);
      const auto iterations = static_cast<double>(many.iterations - few.iterations);
      for (const auto& [metric, total] : many.counts) {
        metrics_[metric] = std::max(total - few.counts[metric], 0.0) / iterations;
      }
      nanoseconds = busy_time(many) - busy_time(few);
    });
    return nanoseconds;
  }

  void finish() {
    attempt([&] {
      crew_->finish();
      result_.metrics.merge(metrics_);
    });
  }

 private:
  void attempt(const auto& step) {
    if (has_ended_) return;
    try {
      step();
    } catch (const TestEnded& ended) {
      has_ended_ = true;
      result_.warnings.push_back(census_.unknown_since(ended.how.message));
    }
  }

  Result& result_;
  const Census& census_;
  std::optional<Crew> crew_;
  bool has_ended_ = false;
  double first_call_ns_ = 0;
  std::map<std::string, double> metrics_;
};

void take_census(const Census& census, std::span<const CountedTest> tests, const Settings& settings,
                 Launcher& launcher) {
  const bool is_requested = census.is_requested(settings);
  std::list<CountingWorker> workers;
  for (const CountedTest& test : tests) workers.emplace_back(test, census, launcher);
  const auto starts_slowly = [](const CountingWorker& worker) {
    return worker.first_call_ns() > slowest_routine_start_ns;
  };

  // The user's count is that of the longer call.
  std::uint64_t count = std::max<std::uint64_t>(settings.iterations.value_or(0), 2) - 1;
  for (bool goes_on = is_requested || std::ranges::none_of(workers, starts_slowly); goes_on;) {
    double slowest = 0;
    for (CountingWorker& worker : workers) slowest = std::max(slowest, worker.count_over(count));
    count *= count_step;
    goes_on = !settings.iterations && count <= most_iterations &&
              slowest * count_step <= (is_requested ? requested_call_ns : routine_call_ns);
  }
  for (CountingWorker& worker : workers) worker.finish();
}

}  // namespace

std::vector<Warning> uncountable_metrics(const Settings& settings) {
  std::vector<Warning> warnings;
  for (const Census& census : censuses) {
    if (!census.is_requested(settings)) continue;
    if (auto obstacle = machine_obstacle(census, settings)) warnings.push_back(*obstacle);
  }
  return warnings;
}

void add_counts(std::span<const CountedTest> tests, const Settings& settings, bool is_routine,
                Launcher& launcher) {
  // The other methods promise exactly which calls are made.
  is_routine = is_routine && settings.method == Method::adaptive && !settings.iterations;
  for (const Census& census : censuses) {
    const bool is_requested = census.is_requested(settings);
    if (!is_requested && !(is_routine && census.counting == Counting::allocations)) continue;
    if (!machine_obstacle(census, settings)) take_census(census, tests, settings, launcher);
  }
}

}  // namespace bench
