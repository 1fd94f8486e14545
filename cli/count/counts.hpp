#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "measure/launcher.hpp"
#include "measure/settings.hpp"

// The metrics that need a worker of their own, since counting would disturb a timed one.
namespace bench {

// Fills in what this machine cannot count for any test, with a warning for what was asked for.
// Throws Error if the verdict depends on it.
std::vector<Warning> find_uncountable(Settings& settings);

// `is_routine` has allocations counted unasked, where that is quick.
bool needs_counts(const Settings& settings, bool is_routine);

// Per iteration. A metric that cannot be had is left out, with a warning.
struct Counted {
  std::map<std::string, double> metrics;
  std::vector<Warning> warnings;
  // Only where no timed worker will tell.
  std::map<std::string, double> work;
  std::vector<std::string> libraries;
  std::string counted_by;
  std::optional<std::uint64_t> iterations;  // of the call whose instructions were counted
  std::vector<double> instruction_samples;
  std::vector<Hit> hits;  // from Valgrind, in instructions per iteration
};

void note_first_worker(Counted& counted, const Ready& facts, const Closing& closing);
void add_counts(Result& result, const Counted& counted);

// Counts all the tests over the same iterations. Throws TestEnded where no timed worker
// will meet the test's fault.
std::vector<Counted> count_metrics(std::span<const Test* const> tests, const Settings& settings,
                                   bool is_routine, Launcher& launcher);

}  // namespace bench
