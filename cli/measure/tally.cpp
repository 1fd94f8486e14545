#include "measure/tally.hpp"

#include <bench/plugin.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "measure/thresholds.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

std::optional<Warning> clock_warning(double cost_ns, double count, double error_ns) {
  const double call_ns = std::max(cost_ns * count, 1.0);
  constexpr double harmless_share = 0.001;
  const double share = std::min(error_ns / call_ns, 1.0);
  if (share <= harmless_share) return std::nullopt;
  // A short call is mostly the cost of a cold start, and may hide the quickest of iterations.
  constexpr double quickest_ns = 0.2;
  const double each_ns =
      std::max(call_ns - 40 * error_ns, std::min(call_ns, quickest_ns * count)) / count;
  const double needed = error_ns / harmless_share / each_ns;
  const double unit = std::pow(10, std::floor(std::log10(needed)));
  return Warning{std::string(share > 0.1 ? warning_code::clock_dominates : "clock_share"),
                 fmt::format("the clock's own error is {:.2g}% of so short a call; --iterations "
                             "{:.0f} would bring it under 0.1%",
                             std::min(100 * share, 99.0), std::ceil(needed / unit) * unit)};
}

void add_figures(Result& result, std::span<const Sample> samples, double scale) {
  std::map<std::string, std::vector<double>> metrics;
  std::map<std::string, std::pair<std::uint32_t, std::vector<double>>> counters;  // with flags
  for (const Sample& sample : samples) {
    result.samples_ns.push_back(scale * sample.cost);
    if (sample.other_clock_cost)
      result.other_clock_samples_ns.push_back(scale * *sample.other_clock_cost);
    for (const auto& [name, value] : sample.metrics) metrics[name].push_back(value);
    for (const auto& [name, counter] : sample.closing.counters) {
      counters[name].first = counter.flags;
      counters[name].second.push_back(counter.value);
    }
  }
  if (result.other_clock_samples_ns.size() != samples.size()) result.other_clock_samples_ns.clear();

  for (const auto& [name, values] : metrics) result.metrics[name] = stats::median(values);
  for (const auto& [name, counter] : counters) {
    const auto& [flags, values] = counter;
    const auto [least, most] = std::ranges::minmax(values);
    double value = least == most ? least : stats::mean(values);  // a constant stays exact
    if ((flags & BENCH_COUNTER_RATE) != 0) value *= 1e9 / stats::mean(result.samples_ns);
    result.counters[name] = (flags & BENCH_COUNTER_INVERT) != 0 ? 1 / value : value;
  }
}

void add_recipe(Result& result, const Recipe& recipe, std::span<const Sample> samples) {
  std::vector<double> entries(samples.size());
  std::ranges::transform(samples, entries.begin(), &Sample::entry);
  result.recipe = {.takes_turns = recipe.takes_turns,
                   .rounds = recipe.rounds,
                   .slice_ns = samples[0].cost * static_cast<double>(samples[0].slice.iterations),
                   .entry_ns = std::max(stats::median(entries), 0.0)};
  if (result.recipe->entry_ns < threshold::costly_entry) return;
  result.warnings.push_back(
      {"entry_cost", fmt::format("each call spends about {:.3g} us besides its iterations, which "
                                 "was taken off; to time that too, use --iterations",
                                 result.recipe->entry_ns / 1e3)});
}

void describe_runs(Result& result, std::span<const Sample> samples, TestKind kind) {
  result.iterations =
      kind == TestKind::command ? std::optional(samples[0].slice.iterations) : std::nullopt;
  result.recipe->slice_ns = static_cast<double>(samples[0].slice.span.count());
  for (const Sample& sample : samples) {
    const auto bytes = sample.closing.peak_memory_bytes;
    if (bytes) result.metric_samples["peak_memory_bytes"].push_back(static_cast<double>(*bytes));
  }
}

}  // namespace

void add_samples(Result& result, const Rung& rung, double scale, std::size_t side, const Pace& pace,
                 const Settings& settings, Duration clock_error) {
  const auto& samples = rung.sides[side].samples;
  const Sample& first = samples[0];
  const bool is_in_portions = settings.iterations && settings.method == Method::adaptive;
  result.iterations = is_in_portions ? pace.batch : first.slice.iterations;
  result.label = first.closing.label;
  result.stopped_early = rung.sides[side].is_settled;
  add_figures(result, samples, scale);
  result.work = work_of(samples);
  result.libraries = first.closing.libraries;
  add_recipe(result, rung.recipe, samples);
  result.recipe->scale = scale;
  if (pace.test->plugin->kind != TestKind::function)
    return describe_runs(result, samples, pace.test->plugin->kind);

  if (first.unoptimised) result.warnings.push_back(unoptimised_build());
  if (!settings.iterations && !rung.recipe.takes_turns && pace.growth() > 1.5) {
    result.warnings.push_back(
        {"cost_grows", fmt::format("its cost per iteration grows with the count, so this holds "
                                   "only at {} iterations; choose another with --iterations",
                                   *result.iterations)});
  }
  const auto count = static_cast<double>(first.slice.iterations);
  const auto error_ns = static_cast<double>(clock_error.count());
  // A clock that moves in large steps reads 0 for a short call, whether or not that waits.
  if (mostly_waits(result, error_ns / count)) {
    result.warnings.push_back(
        {"mostly_waits", "it mostly waits, which CPU time leaves out; use --clock wall"});
    return;
  }
  const auto warning = clock_warning(stats::mean(result.samples_ns), count, error_ns);
  const bool is_users_call = settings.iterations && !is_in_portions;
  if (warning && (is_users_call || warning->code == warning_code::clock_dominates)) {
    result.warnings.push_back(*warning);
  }
}

}  // namespace bench
