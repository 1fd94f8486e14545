#include "measure/tally.hpp"

#include <bench/plugin.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

}  // namespace

Tally::Tally(const Test& test, const Settings& settings)
    : result_{.name = test.name,
              .operand = test.plugin->operand,
              .method = settings.method,
              .clock = settings.clock,
              .plugin_hash = test.plugin->hash} {}

void Tally::add(const Sample& sample) {
  result_.iterations = sample.iterations;
  result_.samples_ns.push_back(sample.cost);
  if (sample.other_clock_cost) result_.other_clock_samples_ns.push_back(*sample.other_clock_cost);
  result_.label = sample.closing.label;
  unoptimised_ = sample.unoptimised;
  for (const auto& [name, value] : sample.metrics) metrics_[name].push_back(value);
  for (const auto& [name, counter] : sample.closing.counters) {
    counters_[name].first = counter.flags;
    counters_[name].second.push_back(counter.value);
  }
}

void Tally::end(const Ended& how) {
  result_.status = how.skipped ? Status::skipped : Status::failed;
  result_.message = how.message;
  result_.iterations.reset();
  result_.samples_ns.clear();
  result_.warnings.clear();
}

Result Tally::finish(Duration clock_error, bool count_was_given) const {
  Result result = result_;
  if (result.other_clock_samples_ns.size() != result.samples_ns.size()) {
    result.other_clock_samples_ns.clear();
  }
  if (result.samples_ns.empty()) return result;

  const double cost = stats::mean(result.samples_ns);
  for (const auto& [name, values] : metrics_) result.metrics[name] = stats::median(values);
  for (const auto& [name, counter] : counters_) {
    const auto& [flags, values] = counter;
    const auto [least, most] = std::ranges::minmax(values);
    double value = least == most ? least : stats::mean(values);  // a constant stays exact
    if ((flags & BENCH_COUNTER_RATE) != 0) value *= 1e9 / cost;
    result.counters[name] = (flags & BENCH_COUNTER_INVERT) != 0 ? 1 / value : value;
  }

  if (unoptimised_) {
    result.warnings.push_back(
        {"unoptimised", "it was built without optimisation; use -O2, or `bench build`"});
  }
  const auto count = static_cast<double>(*result.iterations);
  const auto error_ns = static_cast<double>(clock_error.count());
  // A clock that moves in large steps reads 0 for a short call, whether or not that waits.
  if (mostly_waits(result, error_ns / count)) {
    result.warnings.push_back(
        {"mostly_waits", "it mostly waits, which CPU time leaves out; use --clock wall"});
    return result;
  }
  const auto warning = clock_warning(cost, count, error_ns);
  // A calibrated count is too short only where it is shared with a test whose cost grows.
  if (warning && (count_was_given || warning->code == warning_code::clock_dominates)) {
    result.warnings.push_back(*warning);
  }
  return result;
}

}  // namespace bench
