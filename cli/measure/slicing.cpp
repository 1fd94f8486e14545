#include "measure/slicing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

namespace bench {
namespace {

constexpr double longest_matched_ns = 30e6;  // a fast side gains nothing from longer slices
constexpr double longest_led_ns = 1e6;       // beside a longer slice, cold caches count for little
constexpr std::uint64_t widest_shared = 2;   // in speed, for sides that take the same count

// Sides get the baseline's count where their speeds allow it, and where a cost that grows with the
// count demands it.
std::vector<std::uint64_t> counts_for(std::span<const Pace> paces, double slice_ns) {
  std::vector<std::uint64_t> counts;
  for (const Pace& pace : paces) counts.push_back(pace.count_for(slice_ns));
  const auto [fewest, most] = std::ranges::minmax(counts);
  if (std::ranges::none_of(paces, &Pace::grows)) {
    if (most <= widest_shared * fewest) std::ranges::fill(counts, (fewest + most) / 2);
    return counts;
  }
  const auto is_tied = [&](std::size_t side) {
    return side == 0 || paces[0].grows || paces[side].grows;
  };
  std::uint64_t shared = most;
  for (std::size_t side = 0; side < counts.size(); ++side) {
    if (is_tied(side)) shared = std::min(shared, counts[side]);
  }
  for (std::size_t side = 0; side < counts.size(); ++side) {
    // A power of two, so that the next run is likely to choose the same.
    if (is_tied(side)) counts[side] = std::bit_floor(shared + shared / 2);
  }
  return counts;
}

}  // namespace

double slice_length(std::span<const Pace> paces, double shortest_ns) {
  for (const Pace& pace : paces) {
    shortest_ns =
        std::max({shortest_ns, std::min(pace.time_of(1) - pace.per_call, longest_matched_ns),
                  pace.has_entry_cost ? 4 * pace.per_call : 0});
  }
  return shortest_ns;
}

double turn_length(const Plan& plan, std::span<const Pace> paces) {
  std::vector<double> turns;
  for (std::size_t index = 0; index < paces.size(); ++index) {
    const Plan::Side& side = plan.sides[index];
    turns.push_back(paces[index].time_of(side.lead) + paces[index].time_of(side.iterations));
  }
  const auto [quickest, slowest] = std::ranges::minmax(turns);
  return std::max(quickest, slowest / widest_shared);
}

double cut_slices(Plan& plan, std::span<const Pace> paces, double shortest_ns,
                  std::optional<std::uint64_t> fixed_count) {
  if (fixed_count) {
    for (const Pace& pace : paces) shortest_ns = std::max(shortest_ns, pace.time_of(*fixed_count));
    return shortest_ns;
  }

  const double slice_ns = slice_length(paces, shortest_ns);
  const auto counts = counts_for(paces, slice_ns);
  for (std::size_t index = 0; index < paces.size(); ++index) {
    const Pace& pace = paces[index];
    Plan::Side& side = plan.sides[index];
    side.iterations = counts[index];
    side.subtracts_lead = pace.has_entry_cost && side.iterations >= 4 * pace.batch;
    side.lead = slice_ns < longest_led_ns ? (side.iterations + 4) / 5 : 0;
    if (side.subtracts_lead) side.lead = 1;
    if (!pace.grows) continue;
    side.warnings.push_back(
        {"cost_grows", fmt::format("its cost per iteration grows with the count, so this holds "
                                   "only at {} iterations; choose another with --iterations",
                                   side.iterations)});
  }
  return turn_length(plan, paces);
}

}  // namespace bench
