#include "measure/recipe.hpp"

#include <algorithm>
#include <cmath>

#include "measure/thresholds.hpp"

namespace bench {
namespace {

using Counts = std::vector<std::uint64_t>;

double largest_entry(std::span<const Pace> paces) {
  return std::ranges::max(paces, {}, &Pace::entry).entry;
}

bool has_costly_entry(std::span<const Pace> paces) {
  return largest_entry(paces) >= threshold::costly_entry;
}

// Each side runs for `length` at least. It takes on a quicker side's larger count where that keeps
// it within `longest`, since equal counts meet equal inputs.
Counts counts_for(std::span<const Pace> paces, double length, double longest, double fewest = 1) {
  Counts own;
  for (const Pace& pace : paces) {
    own.push_back(std::max(pace.count_for(length), pace.nearest(fewest)));
  }
  Counts counts = own;
  for (std::size_t side = 0; side < paces.size(); ++side) {
    const std::uint64_t most = std::max(paces[side].count_for(longest), 2 * own[side]);
    for (const std::uint64_t other : own) {
      if (other > counts[side] && other <= most) counts[side] = other;
    }
    counts[side] = paces[side].nearest(static_cast<double>(counts[side]));
  }
  return counts;
}

// A side is left alone where the smaller count would be too short to time.
void tie_to_growing_sides(std::span<const Pace> paces, Counts& counts) {
  for (std::size_t growing = 0; growing < paces.size(); ++growing) {
    if (!paces[growing].grows()) continue;
    for (std::size_t side = 0; side < paces.size(); ++side) {
      const auto count = paces[side].nearest(static_cast<double>(counts[growing]));
      if (count < counts[side] && paces[side].time_of(count) > threshold::turns[0] / 10) {
        counts[side] = count;
      }
    }
  }
}

// Returns the time of the slowest side's slice.
double add_sides(Recipe& recipe, std::span<const Pace> paces, const Counts& counts) {
  recipe.subtracts_lead = has_costly_entry(paces);
  double slowest = 0;
  for (std::size_t side = 0; side < paces.size(); ++side) {
    const Pace& pace = paces[side];
    recipe.sides.push_back(
        {pace.test, pace.batch, recipe.subtracts_lead ? pace.batch : 0, counts[side]});
    slowest = std::max(slowest, pace.entry + pace.time_of(counts[side]));
  }
  recipe.placement.longest_call = Duration(std::llround(std::min(2 * slowest, 1e18)));
  return slowest;
}

// Iterations that each outlast any warm-up need none, unless the first is slower.
Recipe without_idle_warmup(Recipe recipe, std::span<const Pace> paces) {
  const auto starts_warm = [](const Pace& pace) {
    const double one = pace.time_of(pace.batch);
    return one > 2 * threshold::long_warmup && pace.setup < threshold::ratio_tolerance * one;
  };
  if (std::ranges::all_of(paces, starts_warm)) {
    for (Recipe::Side& side : recipe.sides) side.warmup = 0;
  }
  return recipe;
}

Recipe in_turns(std::span<const Pace> paces, double length) {
  Recipe recipe{.takes_turns = true, .placement = {.is_confined = all_only_compute(paces)}};
  const bool subtracts = has_costly_entry(paces);
  length = std::max(length, (subtracts ? 4 : 500) * largest_entry(paces));
  const double longest = std::min(40 * length, threshold::long_run / 4);
  const double slice =
      add_sides(recipe, paces, counts_for(paces, length, longest, subtracts ? 4 : 1));
  if (slice > 2 * threshold::turns.back()) return without_idle_warmup(recipe, paces);

  // Three rounds outvote an interrupt. More are worth having where they are short beside the setup.
  const double setup = std::ranges::max(paces, {}, &Pace::setup).setup;
  const double life = std::clamp(setup / 5, 9 * threshold::turns[0], threshold::turns.back());
  recipe.rounds = std::max<std::size_t>(3, static_cast<std::size_t>(life / slice));
  recipe.untimed_rounds = recipe.rounds / 2;
  for (std::size_t side = 0; side < paces.size() && !subtracts; ++side) {
    const auto count = static_cast<double>(recipe.sides[side].count);
    if (slice < threshold::turns[1] / 2) recipe.sides[side].lead = paces[side].nearest(count / 5);
  }
  return recipe;
}

Recipe one_call(std::span<const Pace> paces, const Counts& counts, const Counts& warmups) {
  Recipe recipe;
  add_sides(recipe, paces, counts);
  for (std::size_t side = 0; side < paces.size(); ++side) recipe.sides[side].warmup = warmups[side];
  return recipe;
}

}  // namespace

std::vector<Recipe> recipes_in_turns(std::span<const Pace> paces, double shortest) {
  std::vector<Recipe> recipes;
  for (const double length : threshold::turns) {
    Recipe recipe = in_turns(paces, std::max(length, shortest));
    if (recipes.empty() || recipe.sides != recipes.back().sides) recipes.push_back(recipe);
  }
  return recipes;
}

Recipe long_run(std::span<const Pace> paces, double length, double warmup, bool ties) {
  length = std::max(length, 4 * largest_entry(paces));
  Counts counts = counts_for(paces, length, 2 * length, threshold::first_iterations);
  // What an earlier call met at its end, a later one must meet too.
  for (std::size_t side = 0; side < paces.size(); ++side) {
    counts[side] = std::max(counts[side], paces[side].nearest(paces[side].calls.back().count));
  }
  if (ties) tie_to_growing_sides(paces, counts);
  return without_idle_warmup(one_call(paces, counts, counts_for(paces, warmup, 2 * warmup)), paces);
}

Recipe long_run_in_turns(std::span<const Pace> paces, double shortest) {
  Recipe recipe = in_turns(paces, std::max(threshold::turns[1], shortest));
  const double slice = static_cast<double>(recipe.placement.longest_call.count()) / 2;
  const double fewest = threshold::first_iterations / static_cast<double>(recipe.sides[0].count);
  recipe.rounds =
      static_cast<std::size_t>(std::ceil(std::max(threshold::long_run / slice, fewest)));
  recipe.keeps_all_rounds = true;
  return recipe;
}

Recipe fixed_recipe(std::span<const Pace> paces, const Settings& settings, double shortest) {
  if (const auto count = settings.iterations) {
    const bool warms_up = settings.warmup || settings.method == Method::fixed_samples;
    Recipe recipe;
    for (const Pace& pace : paces) {
      recipe.sides.push_back({pace.test, warms_up ? *count : 0, 0, *count});
    }
    return recipe;
  }
  const Duration budget = settings.max_time.value_or(threshold::comparison_budget);
  const double affordable = static_cast<double>(budget.count()) /
                            static_cast<double>(4 * settings.samples * paces.size());
  const double length =
      std::max({std::clamp(affordable, threshold::turns[1], threshold::long_run / 5), shortest,
                static_cast<double>(settings.min_time.count()), 4 * largest_entry(paces)});
  Counts counts = counts_for(paces, length, 2 * length, has_costly_entry(paces) ? 4 : 1);
  tie_to_growing_sides(paces, counts);
  return one_call(paces, counts, counts);
}

Recipe program_recipe(std::span<const Pace> paces, const Settings& settings) {
  Recipe recipe{.takes_turns = true};
  for (const Pace& pace : paces)
    recipe.sides.push_back({.test = pace.test, .count = settings.iterations.value_or(1)});
  return recipe;
}

bool all_only_compute(std::span<const Pace> paces) {
  return std::ranges::all_of(paces, &Pace::only_computes);
}

std::size_t cores_needed(std::span<const Pace> paces, std::size_t jobs) {
  if (!all_only_compute(paces)) return jobs;
  constexpr double empty_worker_bytes = 5e6;
  double bytes = 0;
  for (const Pace& pace : paces) {
    bytes += std::max(static_cast<double>(pace.memory_bytes) - empty_worker_bytes, 0.0);
  }
  const double share = std::min(bytes / threshold::shared_cache_bytes, 1.0);
  return std::max<std::size_t>(
      static_cast<std::size_t>(std::ceil(share * static_cast<double>(jobs))), 1);
}

}  // namespace bench
