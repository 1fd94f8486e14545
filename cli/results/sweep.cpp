#include "results/sweep.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "results/summary.hpp"
#include "stats/descriptive.hpp"

namespace bench {
namespace {

struct SizedName {
  std::string family;
  std::uint64_t size = 0;
};

// The size is the last part that is a whole number, since options such as /real_time may follow.
std::optional<SizedName> sized_name(std::string_view name) {
  for (std::size_t end = name.size(); end > 0;) {
    const std::size_t slash = name.rfind('/', end - 1);
    if (slash == std::string_view::npos) break;
    std::uint64_t size = 0;
    const auto [rest, error] = std::from_chars(name.data() + slash + 1, name.data() + end, size);
    if (error == std::errc{} && rest == name.data() + end) {
      return SizedName{std::string(name.substr(0, slash)).append(name.substr(end)), size};
    }
    end = slash;
  }
  return std::nullopt;
}

std::vector<Sweep> gather_sweeps(const Report& report) {
  struct Member {
    std::size_t family;  // numbered in order of first appearance
    std::uint64_t size;
    const Result* result;
  };
  std::map<std::pair<std::string_view, std::string>, std::size_t> families;
  std::vector<Member> members;
  for (const Result& result : report.results) {
    auto name = sized_name(result.name);
    if (!name || name->size == 0 || result.status != Status::ok) continue;
    if (result.samples_ns.empty() || !(stats::mean(result.samples_ns) > 0)) continue;
    const auto entry =
        families.try_emplace({result.operand, std::move(name->family)}, families.size());
    members.push_back({entry.first->second, name->size, &result});
  }
  const auto key = [](const Member& member) { return std::pair(member.family, member.size); };
  std::ranges::stable_sort(members, {}, key);
  members.erase(std::ranges::unique(members, {}, key).begin(), members.end());

  std::vector<Sweep> sweeps;
  for (auto first = members.begin(), last = first; first != members.end(); first = last) {
    last = std::ranges::upper_bound(first, members.end(), first->family, {}, &Member::family);
    if (last - first < 3) continue;
    Sweep sweep{sized_name(first->result->name).value_or(SizedName{}).family,
                first->result->operand};
    for (const Member& member : std::span(first, last)) {
      sweep.points.push_back(
          {static_cast<double>(member.size), stats::mean(member.result->samples_ns)});
      sweep.results.push_back(member.result);
    }
    sweep.fit = stats::fit_growth(sweep.points);
    sweeps.push_back(std::move(sweep));
  }
  return sweeps;
}

// Curves that run together cross by chance, so a lead counts only beyond both intervals and the
// margin. A single sample has no interval, and must lead by a tenth.
bool clearly_differ(const Result& a, const Result& b, double margin) {
  const auto range_of = [](const Result& result) {
    const double first = result.samples_ns.front();
    return summarize(result).interval_ns.value_or(stats::Interval{0.95 * first, 1.05 * first});
  };
  const stats::Interval of_a = range_of(a);
  const stats::Interval of_b = range_of(b);
  return a.clock == b.clock &&
         (of_a.low > of_b.high * (1 + margin) || of_b.low > of_a.high * (1 + margin));
}

std::optional<Crossover> crossover_of(const std::vector<Sweep>& sweeps, std::size_t earlier,
                                      std::size_t later, double margin) {
  const Sweep& a = sweeps[earlier];
  const Sweep& b = sweeps[later];
  struct Gap {
    double log_size;
    double log_ratio;
  };
  std::optional<Gap> above;
  for (std::size_t i = b.points.size(); i-- > 0;) {
    const auto [size, time] = b.points[i];
    const auto match = std::ranges::lower_bound(a.points, size, {}, &stats::GrowthPoint::size);
    if (match == a.points.end() || match->size != size) continue;
    const Result& rival = *a.results[static_cast<std::size_t>(match - a.points.begin())];
    if (!clearly_differ(rival, *b.results[i], margin)) continue;

    const Gap gap{std::log(size), std::log(time / match->time)};
    if (above && (gap.log_ratio > 0) != (above->log_ratio > 0)) {
      const double share = gap.log_ratio / (gap.log_ratio - above->log_ratio);
      const double crossing = std::exp(std::lerp(gap.log_size, above->log_size, share));
      return gap.log_ratio > 0 ? Crossover{crossing, earlier, later}
                               : Crossover{crossing, later, earlier};
    }
    above = gap;
  }
  return std::nullopt;
}

// A family that several operands have is set against itself in the first of them. Any other is set
// against the first such family and the one before it: all pairs would be too many to read.
std::vector<std::set<std::size_t>> rivals_of(const std::vector<Sweep>& sweeps) {
  std::map<std::string_view, std::vector<std::size_t>> by_family;
  for (std::size_t i = 0; i < sweeps.size(); ++i) by_family[sweeps[i].family].push_back(i);

  std::vector<std::set<std::size_t>> rivals(sweeps.size());
  std::vector<std::size_t> loners;
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const auto& namesakes = by_family[sweeps[i].family];
    if (namesakes.size() == 1) {
      if (!loners.empty()) rivals[i] = {loners.front(), loners.back()};
      loners.push_back(i);
    } else if (namesakes.front() != i) {
      rivals[i] = {namesakes.front()};
    }
  }
  return rivals;
}

}  // namespace

std::vector<Sweep> sweeps_of(const Report& report) {
  std::vector<Sweep> sweeps = gather_sweeps(report);
  const double margin = report.criteria.value_or(Criteria{}).margin;
  const auto rivals = rivals_of(sweeps);
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    for (const std::size_t rival : rivals[i]) {
      if (const auto crossover = crossover_of(sweeps, rival, i, margin)) {
        sweeps[i].crossovers.push_back(*crossover);
      }
    }
  }
  return sweeps;
}

}  // namespace bench
