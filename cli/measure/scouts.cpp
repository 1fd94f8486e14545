#include "measure/scouts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "measure/sample.hpp"
#include "measure/slicing.hpp"
#include "measure/symptoms.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

constexpr double short_slice = 100e3;  // most see no interrupt
// The system takes tens of milliseconds to spread threads, and they to fall into their rhythm.
constexpr double threaded_slice = 50e6;
constexpr double glance_time = 1e6;

}  // namespace

Scouts::Scouts(Launcher& launcher, Plan first_plan, const Settings& settings, Random& random)
    : plan(std::move(first_plan)),
      launcher_(launcher),
      settings_(settings),
      random_(random),
      started_(launcher.now()),
      crew_(start_crew(launcher, plan, settings, random)) {
  start_cost_ = static_cast<double>((launcher.now() - started_).count());
  for (std::size_t side = 0; side < crew_.size(); ++side) {
    const auto pace = settings.iterations ? pace_at(*settings.iterations, crew_, side)
                                          : calibrate(crew_, side, short_slice);
    if (!pace) throw NoRate{plan.sides[side].test};
    paces_.push_back(*pace);
    start_cost_ += pace->setup;
  }
  start_cost_ /= static_cast<double>(crew_.size());

  plan.shares_core = !crew_.shares_work();
  if (plan.shares_core) crew_.share_core();
  const auto clock_error = static_cast<double>(launcher.clock_error(settings.clock).count());
  const double shortest = slice_length(
      paces_, std::max(uses_threads() ? threaded_slice : short_slice, 20 * clock_error));
  for (std::size_t side = 0; side < crew_.size() && !settings.iterations; ++side) {
    Pace& pace = paces_[side];
    const std::uint64_t known = pace.count_for(std::max(short_slice, pace.per_call));
    if (pace.count_for(shortest) <= 8 * known) continue;
    pace.learn_from(climb_to(shortest, crew_, side, pace, crew_.call(side, known)));
  }
  cut(shortest);
}

void Scouts::cut(double shortest) {
  shortest_ = shortest;
  slice_ = cut_slices(plan, paces_, shortest, settings_.iterations);
}

Plan Scouts::finish() {
  crew_.finish();
  plan.start_ns = start_cost_ + slice_;
  // Some tests turn to threads only at larger counts.
  if (crew_.shares_work()) plan.shares_core = false;
  return std::move(plan);
}

std::size_t Scouts::rounds_for(double duration) const {
  return static_cast<std::size_t>(std::max(std::ceil(duration / slice_ - 0.1), 1.0));
}

bool Scouts::uses_threads() const { return std::ranges::any_of(paces_, &Pace::keeps_threads_busy); }

bool Scouts::has_slow_start() const { return std::ranges::any_of(paces_, &Pace::has_slow_start); }

std::vector<Trace> Scouts::watch(double duration) {
  return run_rounds(crew_, plan, rounds_for(duration));
}

Levels Scouts::levels_of(Crew& crew, double duration) {
  Levels levels;
  for (const Trace& trace : run_rounds(crew, plan, rounds_for(duration))) {
    levels.push_back(stats::middle_mean(costs_of(trace, settings_.clock)));
  }
  return levels;
}

Levels Scouts::levels_over(double duration) { return levels_of(crew_, duration); }

// Scouts need the warm-up as well: whatever ran last has taken their caches.
Levels Scouts::glance_at(Crew& crew) {
  warm_up(crew, plan, plan.warmup_rounds);
  return levels_of(crew, glance_time);
}

Levels Scouts::glance() { return glance_at(crew_); }

Levels Scouts::glance_at_fresh() {
  Crew fresh = start_crew(launcher_, plan, settings_, random_);
  Levels levels = glance_at(fresh);
  fresh.finish();
  return levels;
}

double Scouts::cost_of(Timing call, std::size_t side) {
  Turn turn{.slice = std::move(call), .subtracts_lead = plan.sides[side].subtracts_lead};
  if (turn.subtracts_lead) turn.lead = crew_.call(side, 1);
  return turn.cost(settings_.clock);
}

Levels Scouts::call_long(double duration) {
  long_calls_.resize(crew_.size());
  Levels levels(crew_.size());
  for (const std::size_t side : crew_.turns()) {
    Timing& call = long_calls_[side];
    const bool is_first = call.iterations == 0;
    call = crew_.call(side, is_first ? plan.sides[side].iterations : call.iterations);
    if (is_first) call = climb_to(duration, crew_, side, paces_[side], call);
    paces_[side].learn_from(call);
    levels[side] = cost_of(call, side);
  }
  return levels;
}

bool Scouts::check_growth() {
  for (std::size_t side = 0; side < crew_.size(); ++side) {
    const std::uint64_t count = long_calls_[side].iterations;
    const auto is_dearer_than_a_quarter = [&](const Timing& call) {
      return departure(cost_of(call, side), cost_of(crew_.call(side, count / 4), side)) > 0.5;
    };
    paces_[side].grows = count >= 16 && is_dearer_than_a_quarter(long_calls_[side]) &&
                         is_dearer_than_a_quarter(crew_.call(side, count));
  }
  return std::ranges::any_of(paces_, &Pace::grows);
}

void Scouts::lengthen(double slice, bool subtract_entry_cost) {
  for (Pace& pace : paces_) pace.has_entry_cost = pace.has_entry_cost || subtract_entry_cost;
  cut(slice);
}

bool Scouts::has_unequal_counts() const {
  const auto differs = [&](const Plan::Side& side) {
    return side.iterations != plan.sides[0].iterations;
  };
  return std::ranges::any_of(plan.sides, differs) && std::ranges::none_of(paces_, &Pace::grows);
}

void Scouts::learn_from_fresh() {
  Crew fresh = start_crew(launcher_, plan, settings_, random_);
  warm_up(fresh, plan, plan.warmup_rounds);
  const auto traces = run_rounds(fresh, plan, 1);
  fresh.finish();
  for (std::size_t side = 0; side < paces_.size(); ++side) {
    Pace seen = paces_[side];
    seen.learn_from(traces[side][0].slice);
    const bool is_far_quicker = 1.5 * seen.per_iteration < paces_[side].per_iteration;
    // Beside a costly entry, one call says too little about its iterations.
    if (is_far_quicker && busy_time(traces[side][0].slice) > 1.1 * seen.per_call)
      paces_[side] = seen;
  }
  cut(shortest_);
}

void Scouts::drop_leads() {
  for (Plan::Side& side : plan.sides) {
    if (!side.subtracts_lead) side.lead = 0;
  }
  if (!settings_.iterations) slice_ = turn_length(plan, paces_);
}

}  // namespace bench
