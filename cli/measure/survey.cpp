#include "measure/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "measure/scouts.hpp"
#include "measure/symptoms.hpp"
#include "stats/descriptive.hpp"

// The truth is the mean cost in one long run. Short slices in short-lived workers, with the slow
// ones left out, find it far sooner, but only for some tests. The survey checks each of those three
// short cuts. Durations are nanoseconds for one side.
namespace bench {
namespace {

constexpr double default_window = 30e6;  // bursts that come more often are sure to be seen
constexpr double long_slice = 50e6;
constexpr double least_warmup = 200e3;
constexpr double slow_setup = 30e6;  // worth the second core, and the longer warm-up after it
constexpr double least_life = 800e3;
constexpr std::size_t most_looks = 3;  // noise seldom shows the same thing so often

// A change in cost that all sides share hardly moves their ratio until it is this large.
constexpr double shared_agreement = 0.1;

enum class Slices { agree, cost_more, miss_work };  // than long calls

class Survey {
 public:
  Survey(Scouts& scouts, const Settings& settings, double budget)
      : scouts_(scouts),
        plan_(scouts.plan),
        settings_(settings),
        budget_(budget),
        window_(std::max(default_window, static_cast<double>(settings.min_time.count()))),
        bursts_(sides()) {}

  void adapt_plan() {
    const bool is_long_run = scouts_.slice() > window_;
    if (!is_long_run || scouts_.has_slow_start()) warm_up_for(least_warmup);
    if (scouts_.uses_threads()) warm_up_for(default_window);
    if (!is_long_run && !scouts_.uses_threads()) check_short_cuts();

    for (std::size_t side = 0; side < sides(); ++side) {
      if (bursts_[side] > 0) count_every_slice(side, "some of its time comes in bursts");
      if (settings_.min_time.count() > 0) count_every_slice(side, "--min-time is set");
    }
  }

 private:
  std::size_t sides() const { return plan_.sides.size(); }

  void check_short_cuts() {
    watched_slice_ = scouts_.slice();
    const auto traces = scouts_.watch(window_);
    for (const Trace& trace : traces) watched_.push_back(costs_of(trace, settings_.clock));
    find_bursts(traces);
    const Levels gaps = settings_.iterations ? Levels{0} : gaps_to_long_calls();
    const Levels latest = latest_levels();
    choose_slice(gaps);
    plan_.sets_up_at_once =
        scouts_.start_cost() > slow_setup && sides() > 1 && !settings_.iterations;
    const double least = plan_.sets_up_at_once ? slow_setup / 4 : least_warmup;
    warm_up_for(least);
    warm_up_for(std::max(least, warmup_needed(latest)));
    // A scout may be slow by the luck of its addresses, and unequal counts meet different inputs.
    for (std::size_t look = 1; look < most_looks && scouts_.has_unequal_counts(); ++look) {
      scouts_.learn_from_fresh();
    }
    plan_.rounds = scouts_.rounds_for(life_needed());
  }

  void count_every_slice(std::size_t side, std::string_view reason) {
    plan_.has_bursts = true;
    scouts_.drop_leads();  // a burst in an untimed lead would be lost
    plan_.rounds = scouts_.rounds_for(window_);
    plan_.sides[side].warnings.push_back(
        {std::string(warning_code::bursts),
         fmt::format("{}, so every slice counts, in workers that measure for {:g} ms or more",
                     reason, window_ / 1e6)});
  }

  void warm_up_for(double duration) {
    const bool may_be_part = scouts_.slice() > window_ && !settings_.iterations;
    plan_.warmup_rounds = may_be_part ? std::max(duration / scouts_.slice(), 1.0 / 8)
                                      : static_cast<double>(scouts_.rounds_for(duration));
  }

  void find_bursts(std::vector<Trace> traces) {
    bursts_.assign(sides(), std::numeric_limits<double>::max());
    for (std::size_t look = 1;; ++look) {
      for (std::size_t side = 0; side < sides(); ++side) {
        std::vector<double> costs;
        for (const Turn& turn : traces[side]) costs.push_back(turn.cost_with_lead(settings_.clock));
        bursts_[side] = std::min(bursts_[side], burst_share(costs));
      }
      if (look == most_looks || std::ranges::max(bursts_) == 0) break;
      traces = scouts_.watch(window_);
    }
  }

  Slices slices_given(const Levels& gaps) const {
    const auto [lowest, highest] = std::ranges::minmax(gaps);
    const double allowed = sides() == 1 ? agreement : shared_agreement;
    if (highest < -allowed) return Slices::cost_more;
    const bool agree = highest <= allowed && lowest >= -allowed && highest - lowest <= agreement;
    return agree ? Slices::agree : Slices::miss_work;
  }

  // By what share each side's long calls cost more than its slices and their bursts.
  Levels gaps_to_long_calls() {
    const bool is_calm = wander(watched_[0], scouts_.rounds_for(window_ / 8)) < agreement;
    std::vector<Levels> looks;
    Levels levels;
    for (const auto& costs : watched_) {
      levels.push_back(stats::middle_mean({costs.begin() + std::ssize(costs) / 2, costs.end()}));
    }
    for (;; levels = scouts_.levels_over(window_ / 4)) {
      Levels gaps = scouts_.call_long(window_);
      for (std::size_t side = 0; side < sides(); ++side) {
        gaps[side] = departure(gaps[side], levels[side]);
        gaps[side] -= std::clamp(gaps[side], 0.0, 2 * bursts_[side]);
      }
      looks.push_back(gaps);
      const Slices seen = slices_given(gaps);
      if (looks.size() == 1 && seen == Slices::agree && is_calm) return gaps;
      const bool is_plain = seen != Slices::miss_work || std::ranges::max(gaps) > 1;
      if (looks.size() == 2 && seen == slices_given(looks[0]) && is_plain) {
        return std::ranges::max(looks, {}, [](const Levels& one) { return std::ranges::min(one); });
      }
      if (looks.size() == most_looks) return typical_gaps(looks);
    }
  }

  void choose_slice(const Levels& gaps) {
    const Slices slices = slices_given(gaps);
    if (slices == Slices::miss_work) {
      const bool grows = std::ranges::max(gaps) > shared_agreement && scouts_.check_growth();
      scouts_.lengthen(2 * window_, false);
      plan_.counts_vary = !grows;
    } else if (slices == Slices::cost_more) {
      // What each slice pays on top shrinks in step with its length.
      const double surplus = departure(1, 1 + std::ranges::min(gaps));
      scouts_.lengthen(std::min(watched_slice_ * surplus / (agreement / 10), long_slice), true);
    }
  }

  // Of the watch, from that round on.
  double watched_level(std::size_t side, std::size_t round) const {
    const auto& costs = watched_[side];
    const std::size_t length = costs.size() / 15 + 1;
    const auto part = std::span(costs).subspan(std::min(round, costs.size() - length), length);
    return stats::middle_mean({part.begin(), part.end()});
  }

  // Large data takes some milliseconds to come back after another side's long call.
  Levels latest_levels() {
    Levels levels = scouts_.glance();
    for (std::size_t side = 0; side < sides(); ++side) {
      const double before = watched_level(side, watched_[side].size());
      if (departure(levels[side], before) > shared_agreement)
        return scouts_.levels_over(window_ / 4);
    }
    return levels;
  }

  double warmup_needed(Levels latest) {
    const auto already_untimed =
        static_cast<std::size_t>(plan_.warmup_rounds * scouts_.slice() / watched_slice_);
    Levels suspected;
    std::size_t rounds = 0;
    for (std::size_t side = 0; side < sides(); ++side) {
      const auto& costs = watched_[side];
      const double gap = departure(watched_level(side, already_untimed), latest[side]);
      suspected.push_back(std::abs(gap) > agreement ? gap : 0);
      if (suspected.back() != 0) rounds = std::max(rounds, settling_point(costs, latest[side]));
    }
    if (!fresh_workers_show(suspected)) return least_warmup;
    if (rounds < watched_[0].size()) return 1.5 * static_cast<double>(rounds) * watched_slice_;

    double age = 2 * window_;
    for (latest = scouts_.glance(); age < budget_ / 16; age *= 1.5) {
      scouts_.watch(age / 2);
      const Levels before = std::exchange(latest, scouts_.glance());
      const auto agree = [](double a, double b) { return std::abs(departure(a, b)) < agreement; };
      if (std::ranges::equal(before, latest, agree)) break;
    }
    return age;
  }

  // A change in the scouts' costs may have been the machine's. If it was the test's own, a fresh
  // worker differs from a scout in the same way at the same moment.
  bool fresh_workers_show(Levels gaps) {
    const auto any_left = [&] { return std::ranges::count(gaps, 0.0) < std::ssize(gaps); };
    for (std::size_t look = 0; look < most_looks && any_left(); ++look) {
      const Levels young = scouts_.glance_at_fresh();
      const Levels old = scouts_.glance();
      for (std::size_t side = 0; side < sides(); ++side) {
        if (gaps[side] != 0 && departure(young[side], old[side]) / gaps[side] < 0.5) gaps[side] = 0;
      }
    }
    return any_left();
  }

  // Long enough to bring the noise within a worker below the margin, while starting workers takes
  // neither most of the time nor almost none.
  double life_needed() const {
    constexpr std::size_t stretch = 16;
    double noise = sides() == 1 ? wander(watched_[0], stretch) : 0;
    for (std::size_t side = 1; side < sides(); ++side) {
      auto ratios = watched_[side];
      for (std::size_t i = 0; i < ratios.size(); ++i) {
        ratios[i] = 1 + departure(ratios[i], watched_[0][i]);
      }
      noise = std::max(noise, wander(ratios, stretch));
    }
    const double excess = noise / std::max(0.7 * settings_.criteria.margin, 1e-4);
    const double wanted = stretch * watched_slice_ * excess * excess;
    const double start = scouts_.start_cost();
    return std::min(
        std::clamp(wanted, std::max(start / 4, least_life), std::max(10 * start, least_life)),
        budget_ / 40);
  }

  Scouts& scouts_;
  Plan& plan_;
  const Settings& settings_;
  const double budget_;
  const double window_;
  double watched_slice_ = 0;
  std::vector<std::vector<double>> watched_;  // each side's first costs
  Levels bursts_;                             // as shares of each side's time
};

// Each sample is one long call.
void fit_to_samples(Scouts& scouts, std::size_t samples, double budget) {
  const double affordable = budget / static_cast<double>(4 * samples);
  const double slice = std::max(scouts.slice(), std::clamp(affordable, 1e6, long_slice));
  scouts.call_long(slice);
  scouts.check_growth();
  scouts.lengthen(slice, false);
}

}  // namespace

Plan make_plan(Launcher& launcher, std::span<const Test* const> tests, const Settings& settings,
               Duration budget, Random& random) {
  Plan plan;
  for (const Test* test : tests) plan.sides.push_back({test, settings.iterations.value_or(1)});
  if (settings.warmup || settings.method == Method::fixed_samples) plan.warmup_rounds = 1;
  if (settings.iterations && settings.method != Method::adaptive) return plan;

  Scouts scouts(launcher, std::move(plan), settings, random);
  const double each = static_cast<double>(budget.count()) / static_cast<double>(tests.size());
  if (settings.method == Method::adaptive) {
    Survey(scouts, settings, each).adapt_plan();
  } else {
    fit_to_samples(scouts, settings.samples, each);
  }
  return scouts.finish();
}

}  // namespace bench
