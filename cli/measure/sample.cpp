#include "measure/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "stats/descriptive.hpp"

namespace bench {
namespace {

// One side's part in one round.
struct Turn {
  Timing lead;  // of no iterations unless it is to be taken off
  Timing slice;
};

using Trace = std::vector<Turn>;

std::vector<double> costs_of(const Trace& trace, Clock clock) {
  std::vector<double> costs;
  for (const auto& [lead, slice] : trace) {
    costs.push_back(std::max(time_on(clock, slice) - time_on(clock, lead), 0.0) /
                    static_cast<double>(slice.iterations - lead.iterations));
  }
  return costs;
}

// The baseline's typical cost, and each other side at its typical ratio to it: what slowed a whole
// round then cancels. The long runs show whether the rounds left out held work of the test's.
std::vector<double> paired_costs(const std::vector<Trace>& traces, Clock clock, bool keeps_all) {
  const auto baseline = costs_of(traces[0], clock);
  const auto level_of = [&](const auto& costs) {
    return keeps_all ? stats::mean(costs) : stats::middle_mean(costs);
  };
  std::vector<double> levels{level_of(baseline)};
  for (const Trace& trace : std::span(traces).subspan(1)) {
    const auto costs = costs_of(trace, clock);
    std::vector<double> logs(costs.size());
    for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = std::log(costs[i] / baseline[i]);
    const bool has_ratios = std::ranges::all_of(logs, [](double x) { return std::isfinite(x); });
    levels.push_back(has_ratios && !keeps_all ? levels[0] * std::exp(stats::middle_mean(logs))
                                              : level_of(costs));
  }
  return levels;
}

void add_observations(Sample& sample, Trace& trace) {
  const auto add = [&](const char* name, std::optional<std::uint64_t> count, std::size_t per) {
    if (count) sample.metrics[name] += static_cast<double>(*count) / static_cast<double>(per);
  };
  for (Turn& turn : trace) {
    for (Hit& hit : turn.lead.hits) hit.weight = -hit.weight;
    for (Timing* call : {&turn.lead, &turn.slice})
      std::ranges::move(call->hits, std::back_inserter(sample.hits));
    add("page_faults", turn.slice.page_faults, turn.slice.iterations * trace.size());
    add("context_switches", turn.slice.waits, turn.slice.iterations * trace.size());
  }
  add("peak_memory_bytes", sample.closing.peak_memory_bytes, 1);
}

// The order is the same in every round, so that each slice follows the same neighbour. With ABBA,
// every other one would find its caches still warm.
std::vector<Trace> run_rounds(std::vector<std::optional<RunningTest>>& workers,
                              const Recipe& recipe, const std::vector<std::size_t>& order) {
  for (const std::size_t side : order) {
    if (recipe.sides[side].warmup != 0) workers[side]->call(recipe.sides[side].warmup);
  }
  std::vector<Trace> traces(workers.size());
  for (std::size_t round = 0; round < recipe.untimed_rounds + recipe.rounds; ++round) {
    for (const std::size_t side : order) {
      Turn turn;
      if (recipe.sides[side].lead != 0) turn.lead = workers[side]->call(recipe.sides[side].lead);
      turn.slice = workers[side]->call(recipe.sides[side].count);
      if (!recipe.subtracts_lead || turn.lead.iterations >= turn.slice.iterations) turn.lead = {};
      if (round >= recipe.untimed_rounds) traces[side].push_back(std::move(turn));
    }
  }
  return traces;
}

}  // namespace

std::map<std::string, double> work_of(std::span<const Sample> samples) {
  std::map<std::string, double> work;
  for (const std::string unit : {"bytes", "items"}) {
    for (const Sample& sample : samples) {
      const auto counter = sample.closing.counters.find(unit + "_per_second");
      if (counter == sample.closing.counters.end()) continue;
      work[unit] += counter->second.value / static_cast<double>(samples.size());
    }
  }
  return work;
}

std::vector<Sample> take_samples(Launcher& launcher, const Recipe& recipe, const Settings& settings,
                                 std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Order common{
      .seed = random(),
      .layout_seed = random(),
      .sample_number = recipe.sample_number,
      .needs_cpu_time = settings.clock == Clock::cpu || recipe.counting == Counting::rare_hits,
      .cpu_step = launcher.clock_error(Clock::cpu),
      .counting = recipe.counting};
  std::vector<std::size_t> order(recipe.sides.size());
  std::iota(order.begin(), order.end(), 0);

  std::ranges::shuffle(order, random);
  std::vector<std::optional<RunningTest>> workers(order.size());
  for (const std::size_t index : order) {
    const Recipe::Side& side = recipe.sides[index];
    common.portion = settings.iterations.value_or(max_calibrated_count);
    common.expected_iterations =
        side.warmup + (recipe.untimed_rounds + recipe.rounds) * (side.lead + side.count);
    workers[index].emplace(launcher, *side.test, common, recipe.placement);
  }
  std::ranges::shuffle(order, random);
  auto traces = run_rounds(workers, recipe, order);
  if (settings.method == Method::single_call) {
    traces[0][0].slice.displaced = {};  // the time that passed, whatever else the system did in it
  }

  const auto costs = paired_costs(traces, settings.clock, recipe.keeps_all_rounds);
  const auto others = paired_costs(traces, settings.clock == Clock::wall ? Clock::cpu : Clock::wall,
                                   recipe.keeps_all_rounds);
  std::vector<Sample> samples(order.size());
  for (const std::size_t side : order) {
    const auto& [lead, slice] = traces[side].back();
    const double in_lead = costs[side] * static_cast<double>(lead.iterations);
    Sample& sample = samples[side] = {.cost = costs[side],
                                      .slice = slice,
                                      .entry = time_on(settings.clock, lead) - in_lead,
                                      .closing = workers[side]->finish(),
                                      .unoptimised = workers[side]->facts().unoptimised};
    const auto has_cpu_time = [](const Turn& turn) { return turn.slice.cpu.has_value(); };
    if (std::ranges::all_of(traces[side], has_cpu_time)) sample.other_clock_cost = others[side];
    add_observations(sample, traces[side]);
  }
  return samples;
}

}  // namespace bench
