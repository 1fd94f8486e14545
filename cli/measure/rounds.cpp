#include "measure/rounds.hpp"

#include <algorithm>
#include <cmath>

#include "stats/descriptive.hpp"

namespace bench {
namespace {

// A lone thread that never waited was off its core only because it was pushed off.
Duration undisturbed_span(const Timing& timing) {
  const bool only_computed = timing.waits == 0 && !timing.shared_work && timing.span == timing.wall;
  return only_computed && timing.cpu ? std::min(timing.span, *timing.cpu) : timing.span;
}

double nanoseconds(Duration duration) { return static_cast<double>(duration.count()); }

}  // namespace

double busy_time(const Timing& timing) {
  // Only a manual time can be the longer.
  return nanoseconds(timing.wall > timing.span ? timing.wall : undisturbed_span(timing));
}

double time_on(Clock clock, const Timing& timing) {
  if (timing.is_manual) return nanoseconds(timing.wall);
  if (clock == Clock::cpu) return nanoseconds(timing.cpu.value_or(Duration{}));
  return timing.span == timing.wall ? busy_time(timing) : nanoseconds(timing.wall);
}

double Turn::cost(Clock clock) const {
  if (!subtracts_lead || slice.iterations <= lead.iterations) {
    return time_on(clock, slice) / static_cast<double>(slice.iterations);
  }
  return std::max(time_on(clock, slice) - time_on(clock, lead), 0.0) /
         static_cast<double>(slice.iterations - lead.iterations);
}

double Turn::cost_with_lead(Clock clock) const {
  return (time_on(clock, slice) + time_on(clock, lead)) /
         static_cast<double>(slice.iterations + lead.iterations);
}

// The order is the same in every round, so that each slice follows the same neighbour. With ABBA,
// every other one would find its caches still warm.
std::vector<Trace> run_rounds(Crew& crew, const Plan& plan, std::size_t rounds) {
  std::vector<Trace> traces(crew.size(), Trace(rounds));
  for (std::size_t round = 0; round < rounds; ++round) {
    for (const std::size_t index : crew.turns()) {
      const Plan::Side& side = plan.sides[index];
      Turn& turn = traces[index][round];
      if (side.lead != 0) turn.lead = crew.call(index, side.lead);
      turn.slice = crew.call(index, side.iterations);
      turn.subtracts_lead = side.subtracts_lead;
    }
  }
  return traces;
}

void warm_up(Crew& crew, const Plan& plan, double rounds) {
  for (; rounds >= 1; --rounds) run_rounds(crew, plan, 1);
  if (rounds <= 0) return;
  for (const std::size_t side : crew.turns()) {
    const double count = std::ceil(rounds * static_cast<double>(plan.sides[side].iterations));
    crew.call(side, static_cast<std::uint64_t>(count));
  }
}

std::vector<double> costs_of(const Trace& trace, Clock clock) {
  std::vector<double> costs(trace.size());
  std::ranges::transform(trace, costs.begin(), [&](const Turn& turn) { return turn.cost(clock); });
  return costs;
}

std::optional<double> typical_ratio(std::span<const double> baseline,
                                    std::span<const double> subject) {
  std::vector<double> logs(baseline.size());
  for (std::size_t i = 0; i < logs.size(); ++i) {
    if (baseline[i] <= 0 || subject[i] <= 0) return std::nullopt;
    logs[i] = std::log(subject[i] / baseline[i]);
  }
  return std::exp(stats::middle_mean(std::move(logs)));
}

}  // namespace bench
