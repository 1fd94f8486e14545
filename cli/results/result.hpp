#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stats/interval.hpp"

namespace bench {

enum class Status { ok, failed, skipped };
enum class Clock { wall, cpu };

// How the samples came about.
enum class Method { single_call, fixed_samples, adaptive, imported };

// What is estimated from the samples, and how. docs/statistics.md has the formulas.
enum class Estimator {
  mean,
  sequential_mean,  // the samples were watched, and measuring ended because of them
  // Only in files of release 0.1.0, which keep their verdicts.
  trimmed_log_ratio,
  log_ratio,
};

// How each sample was taken.
struct RecipeUsed {
  bool takes_turns = false;  // or else each worker made one call, alone
  std::uint64_t rounds = 1;  // timed slices in a worker
  double slice_ns = 0;
  double entry_ns = 0;          // taken off each slice
  std::uint64_t long_runs = 0;  // that were made, as samples or to check them
  double scale = 1;  // by which all sides' times were multiplied, to be those of the long runs

  bool operator==(const RecipeUsed&) const = default;
};

struct Warning {
  std::string code;
  std::string message;

  bool operator==(const Warning&) const = default;
};

// What is known about one test of one operand, whether it was measured now or read from a file.
struct Result {
  std::string name;
  std::string operand;
  Status status = Status::ok;
  std::string message;  // why it failed or was skipped
  std::string missing;  // which of its times were lost, if any were

  Method method = Method::imported;
  Estimator estimator = Estimator::mean;
  Clock clock = Clock::wall;
  std::optional<std::uint64_t> iterations;  // the count of one timed call

  // Nanoseconds per iteration, one value a worker. A test with no rate is `ok` and has none.
  std::vector<double> samples_ns;
  std::vector<double> other_clock_samples_ns;  // aligned with the above, or empty
  // Measuring ended because of what the samples showed, and not because the budget ran out.
  bool stopped_early = false;

  // The test's own figures, among them "bytes_per_second" and "items_per_second".
  std::map<std::string, double> counters;
  std::map<std::string, double> work;  // the "bytes" and "items" of one iteration, as it declares
  std::string label;
  // Figures from the host, such as allocations. One that could not be had is absent, never 0.
  std::map<std::string, double> metrics;
  std::string counted_by;  // the source of "instructions": "Valgrind" or "hardware counters"
  std::map<std::string, std::vector<double>>
      metric_samples;  // of noisy instructions, and of a command's memory
  std::string plugin_hash;
  std::vector<std::string> libraries;  // that its workers loaded; paths, and so never saved
  std::optional<RecipeUsed> recipe;
  std::map<std::string, double> phases_ns;  // the time that measuring took, for all sides together

  std::vector<Warning> warnings;

  bool operator==(const Result&) const = default;
};

// The warnings that change how a result is judged.
namespace warning_code {
inline constexpr std::string_view no_rate = "no_rate";
inline constexpr std::string_view unoptimised = "unoptimised";
inline constexpr std::string_view clock_dominates = "clock_dominates";
}  // namespace warning_code

inline bool has_warning(const Result& result, std::string_view code) {
  return std::ranges::find(result.warnings, code, &Warning::code) != result.warnings.end();
}

// Works `work` out from the throughput, for iterations that take so long.
void derive_work(Result& result, double iteration_ns);

// How its intervals must allow for the way in which measuring ended.
stats::Stopping stopping_of(const Result& result);

// It is on the CPU clock, and most of its wall time is not in that, even if the clock missed
// `error_ns` of each iteration.
bool mostly_waits(const Result& result, double error_ns = 0);

// Makes that the deciding clock, where the result has times on it.
void switch_clock(Result& result, Clock clock);

// Where results differ in their clocks, puts them on one that they all have.
void unify_clocks(std::span<Result> results);

}  // namespace bench
