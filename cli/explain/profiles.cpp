#include "explain/profiles.hpp"

#include <algorithm>
#include <future>
#include <random>

#include "count/instructions.hpp"
#include "error.hpp"
#include "measure/sample.hpp"
#include "measure/thresholds.hpp"
#include "results/judge.hpp"

namespace bench {
namespace {

// On all cores together. It gives each side about 6,000 hits, and a share to within 1% or so.
constexpr auto sampling_budget = std::chrono::milliseconds(2200);

// Turns that agreed with the long runs are made longer, so that most of a worker's life is sampled.
Recipe sampling_recipe(std::span<Pace> paces, const std::optional<RecipeUsed>& used,
                       const Settings& settings, Launcher& launcher) {
  Recipe recipe;
  if (used && used->takes_turns && all_only_compute(paces)) {
    recipe = recipes_in_turns(paces, std::max(threshold::turns[1], used->slice_ns))[0];
    recipe.rounds *= 3;
  } else {
    const double length =
        std::max(threshold::long_run, static_cast<double>(settings.min_time.count()));
    const auto trial = take_samples(launcher, long_run(paces, length, 0, false), settings, 0);
    for (std::size_t side = 0; side < paces.size(); ++side)
      paces[side].learn_from(trial[side].slice, trial[side].closing);
    recipe = long_run(paces, length, threshold::turns.back(), true);
  }
  recipe.counting = all_only_compute(paces) ? Counting::frequent_hits : Counting::rare_hits;
  return recipe;
}

Profile profile_of(Sample sample, Clock clock) {
  if (sample.slice.is_manual)
    throw Error("it gives its own times, which cannot be traced to functions");
  const bool may_wait = clock == Clock::wall && !sample.slice.only_computed;
  const double busy =
      may_wait ? std::min(sample.other_clock_cost.value_or(0), sample.cost) : sample.cost;
  double weight = 0;
  for (const Hit& hit : sample.hits) weight += hit.weight;
  if (weight <= 0) return {{{{Frame{}}, false, busy}}, sample.cost - busy};
  for (Hit& hit : sample.hits) hit.weight *= busy / weight;
  return {std::move(sample.hits), sample.cost - busy};
}

}  // namespace

std::vector<ProfilePair> take_profiles(const std::array<Test, 2>& tests,
                                       const std::optional<RecipeUsed>& recipe,
                                       const Settings& settings,
                                       std::span<Launcher* const> launchers) {
  Launcher& first = *launchers[0];
  if (settings.criteria.metric == "instructions") {
    std::array<Counted, 2> counted;
    count_instructions(std::array{tests.data(), &tests[1]}, counted, settings, first);
    return {{Profile{std::move(counted[0].hits)}, Profile{std::move(counted[1].hits)}}};
  }
  std::array<Pace, 2> paces;
  for (std::size_t side = 0; side < 2; ++side)
    paces[side] = probe(first, tests[side], settings.iterations, threshold::turns.back());
  const Recipe sampling = sampling_recipe(paces, recipe, settings, first);

  const std::size_t threads = launchers.size() / cores_needed(paces, launchers.size());
  const Duration end = first.now() + settings.max_time.value_or(sampling_budget) / threads;
  const auto sample_on = [&](Launcher* launcher) {
    std::mt19937_64 seeds(std::random_device{}());
    std::vector<ProfilePair> pairs;
    while (pairs.size() * threads < 2 * fewest_samples || launcher->now() < end) {
      auto samples = take_samples(*launcher, sampling, settings, seeds());
      pairs.push_back({profile_of(std::move(samples[0]), settings.clock),
                       profile_of(std::move(samples[1]), settings.clock)});
    }
    return pairs;
  };
  std::vector<std::future<std::vector<ProfilePair>>> others;
  for (Launcher* launcher : launchers.subspan(1, threads - 1))
    others.push_back(std::async(std::launch::async, sample_on, launcher));
  auto pairs = sample_on(&first);
  for (auto& other : others) std::ranges::move(other.get(), std::back_inserter(pairs));
  return pairs;
}

}  // namespace bench
