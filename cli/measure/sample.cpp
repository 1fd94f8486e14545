#include "measure/sample.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "measure/calibration.hpp"
#include "measure/rounds.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

// The baseline's level, and each other side at its typical ratio to it: what slowed a whole round
// then cancels.
std::vector<double> paired_costs(const std::vector<Trace>& traces, Clock clock, bool has_bursts) {
  const auto baseline = costs_of(traces[0], clock);
  std::vector<double> levels;
  for (const Trace& trace : traces) {
    const auto costs = costs_of(trace, clock);
    const auto ratio = levels.empty() ? std::nullopt : typical_ratio(baseline, costs);
    if (has_bursts) {
      levels.push_back(stats::mean(costs));
    } else {
      levels.push_back(ratio ? levels[0] * *ratio : stats::middle_mean(costs));
    }
  }
  return levels;
}

std::map<std::string, double> system_metrics(const Trace& trace, const Closing& closing) {
  std::map<std::string, double> metrics;
  const auto add = [&](const char* name, std::optional<std::uint64_t> count, std::size_t per) {
    if (count) metrics[name] += static_cast<double>(*count) / static_cast<double>(per);
  };
  for (const Turn& turn : trace) {
    add("page_faults", turn.slice.page_faults, turn.slice.iterations * trace.size());
    add("context_switches", turn.slice.waits, turn.slice.iterations * trace.size());
  }
  add("peak_memory_bytes", closing.peak_memory_bytes, 1);
  return metrics;
}

// Samples of one length would each hold k pauses or k + 1, and the first few might all agree on a
// wrong ratio.
void draw_lengths(Plan& plan, Random& random) {
  if (plan.has_bursts) {
    plan.warmup_rounds += static_cast<double>(random() % plan.rounds);
    plan.rounds += random() % plan.rounds;
  }
  if (!plan.counts_vary) return;
  const double factor = std::uniform_real_distribution(1.0, 2.0)(random);
  for (Plan::Side& side : plan.sides) {
    side.iterations = to_count(factor * static_cast<double>(side.iterations));
  }
}

}  // namespace

Crew start_crew(Launcher& launcher, const Plan& plan, const Settings& settings, Random& random,
                std::size_t expected_rounds) {
  std::vector<Crew::Member> members;
  members.reserve(plan.sides.size());
  for (const Plan::Side& side : plan.sides) {
    members.push_back({side.test, expected_rounds * (side.lead + side.iterations) +
                                      (plan.sets_up_at_once ? 1 : 0)});
  }
  const Order order{.seed = random(), .needs_cpu_time = settings.clock == Clock::cpu};
  Crew crew(launcher, members, order, random);
  if (plan.sets_up_at_once) crew.call_all(1);
  // Before a quick setup: data that was written on another core stays slow for some milliseconds.
  if (plan.shares_core) crew.share_core();
  return crew;
}

std::vector<Sample> take_samples(Launcher& launcher, Plan plan, const Settings& settings,
                                 Random& random) {
  draw_lengths(plan, random);
  Crew crew = start_crew(launcher, plan, settings, random,
                         static_cast<std::size_t>(std::ceil(plan.warmup_rounds)) + plan.rounds);
  warm_up(crew, plan, plan.warmup_rounds);
  auto traces = run_rounds(crew, plan, plan.rounds);
  auto closings = crew.finish();

  const Clock other_clock = settings.clock == Clock::wall ? Clock::cpu : Clock::wall;
  auto costs = paired_costs(traces, settings.clock, plan.has_bursts);
  auto other_costs = paired_costs(traces, other_clock, plan.has_bursts);
  if (settings.method == Method::single_call) {
    // The time that passed, whatever else the system did in it.
    const Timing& call = traces[0][0].slice;
    (settings.clock == Clock::wall ? costs : other_costs)[0] =
        static_cast<double>(call.wall.count()) / static_cast<double>(call.iterations);
  }
  std::vector<Sample> samples(crew.size());
  for (std::size_t side = 0; side < crew.size(); ++side) {
    const bool has_cpu_time = std::ranges::all_of(
        traces[side], [](const Turn& turn) { return turn.slice.cpu.has_value(); });
    samples[side] = {costs[side],
                     has_cpu_time ? std::optional(other_costs[side]) : std::nullopt,
                     traces[side][0].slice.iterations,
                     system_metrics(traces[side], closings[side]),
                     std::move(closings[side]),
                     crew.unoptimised(side)};
  }
  return samples;
}

}  // namespace bench
