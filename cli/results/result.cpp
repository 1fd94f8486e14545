#include "results/result.hpp"

#include <utility>

#include "results/names.hpp"
#include "stats/descriptive.hpp"

namespace bench {

void derive_work(Result& result, double iteration_ns) {
  for (const std::string unit : {"bytes", "items"}) {
    const auto rate = result.counters.find(unit + "_per_second");
    if (rate != result.counters.end()) result.work[unit] = rate->second * iteration_ns / 1e9;
  }
}

stats::Stopping stopping_of(const Result& result) {
  using enum stats::Stopping;
  if (result.estimator == Estimator::mean) return fixed;
  if (result.estimator == Estimator::sequential_mean) return at_a_look;
  return result.stopped_early ? early : at_budget;
}

bool mostly_waits(const Result& result, double error_ns) {
  return result.clock == Clock::cpu && !result.other_clock_samples_ns.empty() &&
         stats::mean(result.samples_ns) + error_ns < stats::mean(result.other_clock_samples_ns) / 2;
}

void switch_clock(Result& result, Clock clock) {
  if (result.clock == clock || result.samples_ns.empty()) return;
  if (result.other_clock_samples_ns.empty()) {
    result.warnings.push_back(
        {"no_such_clock",
         "no " + std::string(name_of(clock)) + " time was recorded for it; leave out --clock"});
    return;
  }
  std::swap(result.samples_ns, result.other_clock_samples_ns);
  result.clock = clock;
}

void unify_clocks(std::span<Result> results) {
  const auto is_timed = [](const Result& result) { return !result.samples_ns.empty(); };
  const auto any_on = [&](Clock clock) {
    return std::ranges::any_of(results,
                               [&](auto& one) { return is_timed(one) && one.clock == clock; });
  };
  if (!any_on(Clock::wall) || !any_on(Clock::cpu)) return;
  // Wall time first: it means something for every test.
  for (const Clock clock : {Clock::wall, Clock::cpu}) {
    const auto lacks_it = [&](const Result& result) {
      return is_timed(result) && result.clock != clock && result.other_clock_samples_ns.empty();
    };
    if (std::ranges::any_of(results, lacks_it)) continue;
    for (Result& result : results) switch_clock(result, clock);
    return;
  }
}

}  // namespace bench
