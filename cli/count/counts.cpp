#include "count/counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <list>
#include <optional>

#include "count/instructions.hpp"
#include "error.hpp"
#include "measure/sample.hpp"
#include "platform/allocations.hpp"
#include "platform/events.hpp"

namespace bench {
namespace {

// Counts are 1, 32, 1024 and so on. Time decides only where that series ends, so it seldom matters.
constexpr std::uint64_t count_step = 32;
constexpr std::uint64_t most_iterations = 1U << 20;
constexpr double routine_call_ns = 4e6;
constexpr double requested_call_ns = 500e6;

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
  bool is_taken(const Settings& settings, bool is_routine) const {
    if (std::ranges::count(settings.uncountable, counting) != 0) return false;
    return is_requested(settings) || (is_routine && counting == Counting::allocations);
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
           .deciding_metrics = {},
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

// One test's worker. If the test is also timed, whatever goes wrong here costs it only these
// metrics: a fault of its own will show again.
class CountingWorker {
 public:
  CountingWorker(const Test& test, Counted& counted, const Census& census, const Settings& settings,
                 Launcher& launcher)
      : counted_(counted), census_(census), is_timed_too_(settings.criteria.metric == "time") {
    attempt([&] {
      running_.emplace(launcher, test, Order{.counting = census.counting});
      running_->call(1);
    });
  }

  // Counts a short call and one with `count` more iterations. What each call costs whatever its
  // length is not in the difference. Returns the time of those iterations.
  double count_over(std::uint64_t count) {
    double nanoseconds = 0;
    attempt([&] {
      Timing few = running_->call(1);
      const Timing many = running_->call(few.iterations + count);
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
      const Closing closing = running_->finish();
      if (!is_timed_too_) note_first_worker(counted_, running_->facts(), closing);
      counted_.metrics.merge(metrics_);
    });
  }

 private:
  void attempt(const auto& step) {
    if (has_ended_) return;
    try {
      step();
    } catch (const TestEnded& ended) {
      if (!is_timed_too_ && !ended.how.is_meters) throw;
      has_ended_ = true;
      counted_.warnings.push_back(census_.unknown_since(ended.how.message));
    }
  }

  Counted& counted_;
  const Census& census_;
  const bool is_timed_too_;
  std::optional<RunningTest> running_;
  bool has_ended_ = false;
  std::map<std::string, double> metrics_;
};

void take_census(const Census& census, std::span<const Test* const> tests,
                 std::vector<Counted>& counted, const Settings& settings, Launcher& launcher) {
  std::list<CountingWorker> workers;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    workers.emplace_back(*tests[i], counted[i], census, settings, launcher);
  }
  // The user's count is that of the longer call.
  std::uint64_t count = std::max<std::uint64_t>(settings.iterations.value_or(0), 2) - 1;
  const double longest = census.is_requested(settings) ? requested_call_ns : routine_call_ns;
  for (bool goes_on = true; goes_on;) {
    double slowest = 0;
    for (CountingWorker& worker : workers) slowest = std::max(slowest, worker.count_over(count));
    count *= count_step;
    goes_on = !settings.iterations && count <= most_iterations && slowest * count_step <= longest;
  }
  for (CountingWorker& worker : workers) worker.finish();
}

}  // namespace

std::vector<Warning> find_uncountable(Settings& settings) {
  if (settings.criteria.metric == "instructions") require_instruction_counts(settings);
  std::vector<Warning> warnings;
  for (const Census& census : censuses) {
    const auto obstacle =
        census.is_taken(settings, true) ? machine_obstacle(census, settings) : std::nullopt;
    if (obstacle) settings.uncountable.push_back(census.counting);
    if (obstacle && census.is_requested(settings)) warnings.push_back(*obstacle);
  }
  return warnings;
}

bool needs_counts(const Settings& settings, bool is_routine) {
  return settings.criteria.metric != "time" ||
         std::ranges::any_of(
             censuses, [&](const Census& census) { return census.is_taken(settings, is_routine); });
}

std::vector<Counted> count_metrics(std::span<const Test* const> tests, const Settings& settings,
                                   bool is_routine, Launcher& launcher) {
  std::vector<Counted> counted(tests.size());
  for (const Census& census : censuses) {
    if (census.is_taken(settings, is_routine))
      take_census(census, tests, counted, settings, launcher);
  }
  if (settings.criteria.metric == "instructions")
    count_instructions(tests, counted, settings, launcher);
  return counted;
}

void note_first_worker(Counted& counted, const Ready& facts, const Closing& closing) {
  if (!counted.libraries.empty()) return;
  const Sample last{.closing = closing};
  counted.work = work_of({&last, 1});
  counted.libraries = closing.libraries;
  if (facts.unoptimised) counted.warnings.push_back(unoptimised_build());
}

void add_counts(Result& result, const Counted& counted) {
  result.metrics = counted.metrics;
  result.warnings = counted.warnings;
  result.work = counted.work;
  result.libraries = counted.libraries;
  result.iterations = counted.iterations;
  result.counted_by = counted.counted_by;
  if (!counted.instruction_samples.empty())
    result.metric_samples["instructions"] = counted.instruction_samples;
}

}  // namespace bench
