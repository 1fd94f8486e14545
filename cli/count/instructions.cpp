#include "count/instructions.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "error.hpp"
#include "measure/running_test.hpp"
#include "measure/thresholds.hpp"
#include "platform/callgrind.hpp"
#include "platform/events.hpp"
#include "platform/system.hpp"
#include "platform/temporary.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

// They set the length of the counted call, and not the clock, so that it is the same in every run.
constexpr double wanted_instructions = 32e6;
constexpr double longest_count = 1 << 20;
constexpr double longest_call_ns = 5e9;  // matters only where pauses hold most of the work

constexpr std::size_t workers_if_noisy = 8;

bool uses_valgrind(const Settings& settings) {
  try {
    const EventCounter trial(Event::instructions);
    return settings.explains;
  } catch (const Error&) {
    return true;
  }
}

std::string dump_folder() {
  static const TemporaryFolder folder;
  return to_utf8(folder.path());
}

std::vector<std::string> callgrind_command() {
  std::string file;
  for (const char letter : dump_folder()) file.append(letter == '%' ? 2 : 1, letter);
  return {"valgrind",
          "--command-line-only=yes",
          "--tool=callgrind",
          "--quiet",
          "--vgdb=no",
          "--fair-sched=yes",
          "--read-inline-info=no",
          "--instr-atstart=no",
          "--dump-instr=yes",
          "--dump-line=no",
          "--compress-strings=no",
          "--compress-pos=no",
          "--callgrind-out-file=" + file + "/%p"};
}

// Per iteration.
struct Reading {
  double instructions = 0;
  double busy_ns = 0;
  std::vector<Hit> hits;
};

class InstructionWorker {
 public:
  InstructionWorker(const Test& test, bool is_simulated, Launcher& launcher)
      : running_(launcher, test,
                 {.counting = is_simulated ? Counting::instructions : Counting::hardware_events,
                  .dump_folder = dump_folder()},
                 {.runner = is_simulated ? callgrind_command() : std::vector<std::string>{}}) {
    running_.call(1);
  }

  // What each call costs whatever its length is not in the difference of these two.
  Reading read(std::uint64_t count) {
    Timing few = running_.call(1);
    Timing many = running_.call(few.iterations + count);
    const auto iterations = static_cast<double>(many.iterations - few.iterations);
    Reading reading{
        std::max(many.counts["instructions"] - few.counts["instructions"], 0.0) / iterations,
        (busy_time(many) - busy_time(few)) / iterations};
    for (Timing* call : {&few, &many}) {
      for (Hit& hit : call->hits) {
        hit.weight /= call == &few ? -iterations : iterations;
        reading.hits.push_back(std::move(hit));
      }
    }
    return reading;
  }

  void finish(Counted& counted) { note_first_worker(counted, running_.facts(), running_.finish()); }

 private:
  RunningTest running_;
};

std::uint64_t count_after(const std::vector<Reading>& trial) {
  double count = longest_count;
  for (const Reading& reading : trial) {
    count = std::min({count, wanted_instructions / std::max(reading.instructions, 1.0),
                      longest_call_ns / std::max(reading.busy_ns, 1.0)});
  }
  return std::bit_floor(static_cast<std::uint64_t>(std::max(count, 1.0)));
}

// Fresh workers, one for each test, that all make the same calls.
class WorkerSet {
 public:
  WorkerSet(std::span<const Test* const> tests, bool is_simulated, Launcher& launcher) {
    for (const Test* test : tests) workers_.emplace_back(*test, is_simulated, launcher);
  }

  std::vector<Reading> read(std::uint64_t count) {
    std::vector<Reading> readings(workers_.size());
    std::ranges::transform(workers_, readings.begin(), [&](auto& one) { return one.read(count); });
    return readings;
  }

  void finish(std::span<Counted> counted) {
    for (std::size_t side = 0; side < counted.size(); ++side) workers_[side].finish(counted[side]);
  }

 private:
  std::deque<InstructionWorker> workers_;
};

void add_readings(std::span<Counted> counted, std::vector<Reading> readings) {
  for (std::size_t side = 0; side < counted.size(); ++side) {
    counted[side].instruction_samples.push_back(readings[side].instructions);
    counted[side].hits = std::move(readings[side].hits);
  }
}

// A short call in a second process shows whether the counts are exact: a test may draw its own
// seed, or race. If they are not, every process makes the long call too.
void take_readings(std::span<const Test* const> tests, std::span<Counted> counted,
                   const Settings& settings, Launcher& launcher) {
  const bool is_simulated = uses_valgrind(settings);
  constexpr auto trial_count = static_cast<std::uint64_t>(threshold::first_iterations);
  // The user's count is that of the longer call.
  const auto given = settings.iterations
                         ? std::optional(std::max<std::uint64_t>(*settings.iterations, 2) - 1)
                         : std::nullopt;
  const std::uint64_t short_count = std::min(given.value_or(trial_count), trial_count);
  std::vector<Reading> first_trial;
  std::uint64_t count = 0;
  for (std::size_t made = 0; made < workers_if_noisy; ++made) {
    WorkerSet workers(tests, is_simulated, launcher);
    auto trial = workers.read(short_count);
    if (made == 0) count = given.value_or(std::max(count_after(first_trial = trial), short_count));
    if (made == 1 && is_simulated &&
        std::ranges::equal(trial, first_trial, {}, &Reading::instructions, &Reading::instructions))
      return workers.finish(counted);
    add_readings(counted, count == short_count ? std::move(trial) : workers.read(count));
    workers.finish(counted);
    for (Counted& one : counted) one.iterations = count + 1;
  }
}

}  // namespace

void require_instruction_counts(const Settings& settings) {
  if (!uses_valgrind(settings)) return;
  if (on_windows)
    throw Error("instructions cannot be counted on Windows; leave out --metric to compare times");
  const std::string need =
      settings.explains
          ? "to explain instructions takes Valgrind"
          : "this machine has no hardware counters, so counting instructions takes Valgrind";
  if (!find_on_path("valgrind")) throw Error(need + "; install it, as with `apt install valgrind`");
  if (!callgrind::can_be_asked()) {
    throw Error(need +
                "; this bench was built without its headers, so install them and build it again");
  }
}

void count_instructions(std::span<const Test* const> tests, std::span<Counted> counted,
                        const Settings& settings, Launcher& launcher) {
  const bool is_simulated = uses_valgrind(settings);
  try {
    take_readings(tests, counted, settings, launcher);
  } catch (TestEnded& ended) {
    if (is_simulated && ended.how.crashed) {
      ended.how.message +=
          " under Valgrind, which knows neither AVX-512 nor all that newer compilers "
          "write as debug information; build without -march=native, and with -gdwarf-4";
    }
    throw;
  }
  for (Counted& one : counted) {
    one.counted_by = is_simulated ? "Valgrind" : "hardware counters";
    one.metrics["instructions"] = stats::mean(one.instruction_samples);
    if (one.instruction_samples.size() == 1) one.instruction_samples.clear();
  }
}

}  // namespace bench
