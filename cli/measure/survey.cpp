#include "measure/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "measure/calibration.hpp"
#include "measure/rounds.hpp"
#include "measure/sample.hpp"
#include "measure/slicing.hpp"
#include "measure/symptoms.hpp"
#include "stats/descriptive.hpp"

// The truth is the mean cost in one long run. Short slices in short-lived workers, with the slow
// ones left out, find it far sooner, but only for some tests. The scouts check each of those three
// short cuts. Times are in nanoseconds, and for one side.
namespace bench {
namespace {

constexpr double short_slice = 100e3;   // most see no interrupt
constexpr double threaded_slice = 2e6;  // waking the threads must not count for much
constexpr double long_slice = 50e6;
constexpr double default_window = 30e6;  // the longest period of bursts that is sure to be seen
constexpr double glance = 1e6;           // enough for a level
constexpr int looks = 3;                 // noise seldom shows the same thing so often

using Levels = std::vector<double>;  // one for each side

class Survey {
 public:
  Survey(Launcher& launcher, Plan plan, const Settings& settings, Random& random)
      : launcher_(launcher),
        settings_(settings),
        random_(random),
        plan_(std::move(plan)),
        window_(std::max(default_window, static_cast<double>(settings.min_time.count()))),
        started_(launcher.now()),
        scouts_(start_crew(launcher, plan_, settings, random)) {}

  Plan run(Duration budget) {
    const double first_slice = calibrate_all();
    if (settings_.method == Method::fixed_samples) {
      const auto calls = static_cast<double>(2 * settings_.samples);
      const double affordable = static_cast<double>(budget.count()) / calls / sides();
      lengthen(std::max(first_slice, std::clamp(affordable / 2, glance, long_slice)));
      plan_.warmup_rounds = 1;
    } else {
      adapt(static_cast<double>(budget.count()) / sides());
    }
    scouts_.finish();
    // Some tests turn to threads only at larger counts.
    if (scouts_.shares_work()) plan_.shares_core = false;
    return std::move(plan_);
  }

 private:
  double sides() const { return static_cast<double>(plan_.sides.size()); }
  double age() const { return static_cast<double>((launcher_.now() - started_).count()) / sides(); }

  std::size_t rounds_for(double time) const {
    return static_cast<std::size_t>(std::max(std::ceil(time / slice_ - 0.01), 1.0));
  }

  Levels glance_at(Crew& crew) {
    Levels levels;
    for (const Trace& trace : run_rounds(crew, plan_, rounds_for(glance))) {
      levels.push_back(stats::middle_mean(costs_of(trace, settings_.clock)));
    }
    return levels;
  }

  double calibrate_all() {
    start_cost_ = age();
    for (std::size_t side = 0; side < scouts_.size(); ++side) {
      const auto pace = settings_.iterations ? pace_at(*settings_.iterations, scouts_, side)
                                             : calibrate(scouts_, side, short_slice);
      if (!pace) throw NoRate{plan_.sides[side].test};
      paces_.push_back(*pace);
      start_cost_ += pace->setup / sides();
    }
    plan_.shares_core = !scouts_.shares_work();
    if (plan_.shares_core) scouts_.share_core();

    const auto clock_error = static_cast<double>(launcher_.clock_error(settings_.clock).count());
    const double shortest = plan_.shares_core ? short_slice : threaded_slice;
    slice_ = cut_slices(plan_, paces_, std::max(shortest, 20 * clock_error), settings_.iterations);
    return slice_;
  }

  void adapt(double budget) {
    const bool slow_start = std::ranges::any_of(paces_, &Pace::has_slow_start);
    plan_.warmup_rounds = slow_start || slice_ < window_ ? rounds_for(2 * short_slice) : 0;
    if (slice_ > window_) return;  // every slice is a long run

    const double watched_slice = slice_;
    const auto watched = run_rounds(scouts_, plan_, rounds_for(window_));
    const Levels bursts = confirm_bursts(watched);
    const Levels gaps = settings_.iterations ? Levels{0} : gaps_to_long_calls(bursts);
    const double warmup = warmup_needed(watched, budget);
    const double life = life_needed(watched, budget);

    // Work that short slices leave out shows only in long ones. What they add fades with length.
    if (std::ranges::max(gaps) > 0) {
      lengthen(window_ * long_slice / default_window);
    } else if (const double surplus = 1 / (1 + std::ranges::min(gaps)) - 1; surplus > 0) {
      for (Pace& pace : paces_) pace.has_entry_cost = true;
      lengthen(std::min(watched_slice * surplus / (agreement / 10), long_slice));
    }
    if (plan_.has_bursts) plan_for_bursts(plan_);
    plan_.warmup_rounds = rounds_for(warmup);
    plan_.rounds = rounds_for(plan_.has_bursts ? window_ : life);
  }

  // The share of each side's time that comes in bursts.
  Levels confirm_bursts(std::vector<Trace> traces) {
    Levels shares(traces.size(), 1e9);
    for (int look = 1;; ++look) {
      for (std::size_t side = 0; side < traces.size(); ++side) {
        std::vector<double> costs;
        for (const Turn& turn : traces[side]) costs.push_back(turn.cost_with_lead(settings_.clock));
        shares[side] = std::min(shares[side], burst_share(costs));
      }
      if (look == looks || std::ranges::max(shares) == 0) break;
      traces = run_rounds(scouts_, plan_, rounds_for(window_));
    }
    for (std::size_t side = 0; side < traces.size(); ++side) {
      if (shares[side] == 0 && settings_.min_time.count() == 0) continue;
      plan_.has_bursts = true;
      plan_.sides[side].warnings.push_back(
          {std::string(warning_code::bursts),
           fmt::format("{}, so every slice counts, in workers that measure for {:g} ms",
                       shares[side] > 0 ? "some of its time comes in bursts" : "--min-time is set",
                       window_ / 1e6)});
    }
    return shares;
  }

  // By how much each side's long calls cost more than its slices, or less; 0 where they agree.
  Levels gaps_to_long_calls(const Levels& bursts) {
    Levels gaps(scouts_.size());
    for (std::size_t side = 0; side < scouts_.size(); ++side) {
      std::vector<double> seen;
      Timing call = scouts_.call(side, plan_.sides[side].iterations);
      for (int look = 0; look < looks; ++look) {
        const double before = glance_at(scouts_)[side];
        call = look == 0 ? climb_to(window_, scouts_, side, paces_[side], call)
                         : scouts_.call(side, call.iterations);
        const double cost = cost_of_call(call, side);
        const double after = glance_at(scouts_)[side];
        double gap = departure(cost, (before + after) / 2);
        gap -= std::clamp(gap, 0.0, 2 * bursts[side]);
        seen.push_back(std::abs(gap) > agreement ? gap : 0);
        const bool was_calm = std::abs(departure(after, before)) < agreement;
        if (look == 0 ? seen[0] == 0 && was_calm : seen[0] == 0 && seen[1] == 0) break;
        if (look == 1 && std::abs(gap) > 10 * agreement && seen[0] * gap > 0) break;
      }
      gaps[side] = stats::median(seen);
    }
    return gaps;
  }

  double cost_of_call(Timing call, std::size_t side) {
    Turn turn{.slice = std::move(call), .subtracts_lead = plan_.sides[side].subtracts_lead};
    if (turn.subtracts_lead) turn.lead = scouts_.call(side, 1);
    return turn.cost(settings_.clock);
  }

  double warmup_needed(const std::vector<Trace>& watched, double budget) {
    const double least = 2 * short_slice;
    Levels settled = glance_at(scouts_);
    Levels suspected;
    std::size_t rounds = 0;
    for (std::size_t side = 0; side < watched.size(); ++side) {
      const auto costs = costs_of(watched[side], settings_.clock);
      const auto early = costs.begin() + std::ssize(costs) / 15 + 1;
      const double gap = departure(stats::middle_mean({costs.begin(), early}), settled[side]);
      suspected.push_back(std::abs(gap) > agreement ? gap : 0);
      if (suspected.back() != 0) rounds = std::max(rounds, settling_point(costs, settled[side]));
    }
    if (!fresh_workers_show(suspected)) return least;
    if (rounds < watched[0].size()) return 1.5 * static_cast<double>(rounds) * slice_;

    for (;;) {
      const double warmup = age() - start_cost_;
      if (warmup > budget / 16) return warmup;
      run_rounds(scouts_, plan_, rounds_for(warmup / 2));
      const Levels before = std::exchange(settled, glance_at(scouts_));
      const auto agree = [](double a, double b) { return std::abs(departure(a, b)) < agreement; };
      if (std::ranges::equal(before, settled, agree)) return warmup;
    }
  }

  // A change in the scouts' costs may have been the machine's. If it was the test's own, a fresh
  // worker differs from a scout in the same way at the same moment.
  bool fresh_workers_show(Levels gaps) {
    const auto any_left = [&] { return std::ranges::count(gaps, 0.0) < std::ssize(gaps); };
    for (int look = 0; look < looks && any_left(); ++look) {
      Crew fresh = start_crew(launcher_, plan_, settings_, random_);
      run_rounds(fresh, plan_, plan_.warmup_rounds);
      const Levels young = glance_at(fresh);
      const Levels old = glance_at(scouts_);
      fresh.finish();
      for (std::size_t side = 0; side < gaps.size(); ++side) {
        if (gaps[side] != 0 && departure(young[side], old[side]) / gaps[side] < 0.5) gaps[side] = 0;
      }
    }
    return any_left();
  }

  // Long enough to bring the noise within a worker below the margin, while starting workers takes
  // neither most of the time nor almost none.
  double life_needed(const std::vector<Trace>& watched, double budget) const {
    const auto baseline = costs_of(watched[0], settings_.clock);
    const std::size_t stretch = rounds_for(2 * glance);
    double noise = watched.size() == 1 ? wander(baseline, stretch) : 0;
    for (std::size_t side = 1; side < watched.size(); ++side) {
      auto ratios = costs_of(watched[side], settings_.clock);
      for (std::size_t i = 0; i < ratios.size(); ++i) {
        ratios[i] = 1 + departure(ratios[i], baseline[i]);
      }
      noise = std::max(noise, wander(ratios, stretch));
    }
    const double wanted = static_cast<double>(stretch) * slice_ *
                          std::pow(noise / std::max(settings_.criteria.margin, 1e-4), 2);
    return std::min(std::clamp(wanted, 0.6 * start_cost_, 6 * start_cost_), budget / 40);
  }

  void lengthen(double slice) {
    for (std::size_t side = 0; side < scouts_.size(); ++side) {
      const Timing start =
          scouts_.call(side, std::min(plan_.sides[side].iterations, paces_[side].count_for(slice)));
      const Timing call = climb_to(slice, scouts_, side, paces_[side], start);
      paces_[side].learn_from(call);
      paces_[side].grows = cost_grows(call, side);
    }
    slice_ = cut_slices(plan_, paces_, slice, settings_.iterations);
  }

  bool cost_grows(Timing call, std::size_t side) {
    const std::uint64_t count = call.iterations;
    for (int look = 0; count >= 16; ++look) {
      const double at_quarter = cost_of_call(scouts_.call(side, count / 4), side);
      if (departure(cost_of_call(call, side), at_quarter) < 0.5) break;
      if (look == 1) return true;
      call = scouts_.call(side, count);
    }
    return false;
  }

  Launcher& launcher_;
  const Settings& settings_;
  Random& random_;
  Plan plan_;
  const double window_;
  const Duration started_;
  Crew scouts_;
  std::vector<Pace> paces_;
  double start_cost_ = 0;
  double slice_ = 0;
};

}  // namespace

Plan make_plan(Launcher& launcher, std::span<const Test* const> tests, const Settings& settings,
               Duration budget, Random& random) {
  Plan plan;
  for (const Test* test : tests) plan.sides.push_back({test, settings.iterations.value_or(1)});
  if (settings.method == Method::adaptive || !settings.iterations) {
    return Survey(launcher, std::move(plan), settings, random).run(budget);
  }
  plan.warmup_rounds = settings.warmup || settings.method == Method::fixed_samples ? 1 : 0;
  return plan;
}

}  // namespace bench
