#include "results/sweep.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "stats/descriptive.hpp"
#include "stats/interval.hpp"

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

// Curves that run together cross by chance, so a lead counts only beyond three standard errors on
// each side. A single sample has none, and is given 5%.
double doubt_of(const Result& result) {
  if (result.samples_ns.size() < 2) return 0.05;
  const stats::Estimate estimate = stats::mean_estimate(result.samples_ns);
  return 3 * estimate.standard_error / estimate.value;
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
    if (result.samples_ns.empty() || !std::isnormal(stats::mean(result.samples_ns))) continue;
    const auto entry =
        families.try_emplace({result.operand, std::move(name->family)}, families.size());
    members.push_back({entry.first->second, name->size, &result});
  }
  const auto key = [](const Member& member) { return std::pair(member.family, member.size); };
  std::ranges::stable_sort(members, {}, key);
  const auto repeats = [&](const Member& a, const Member& b) { return key(a) == key(b); };
  members.erase(std::unique(members.begin(), members.end(), repeats), members.end());

  std::vector<Sweep> sweeps;
  for (auto first = members.begin(), last = first; first != members.end(); first = last) {
    last = std::ranges::upper_bound(first, members.end(), first->family, {}, &Member::family);
    if (last - first < 3) continue;
    Sweep sweep{sized_name(first->result->name).value_or(SizedName{}).family,
                first->result->operand, first->result->clock};
    for (const Member& member : std::span(first, last)) {
      sweep.points.push_back(
          {static_cast<double>(member.size), stats::mean(member.result->samples_ns)});
      sweep.doubts.push_back(doubt_of(*member.result));
    }
    sweep.fit = stats::fit_growth(sweep.points);
    sweeps.push_back(std::move(sweep));
  }
  return sweeps;
}

std::optional<Crossover> crossover_of(const std::vector<Sweep>& sweeps, std::size_t earlier,
                                      std::size_t later, double margin) {
  const Sweep& a = sweeps[earlier];
  const Sweep& b = sweeps[later];
  if (a.clock != b.clock) return std::nullopt;
  struct Gap {
    double log_size;
    double log_ratio;
  };
  std::optional<Gap> above;
  for (std::size_t i = b.points.size(); i-- > 0;) {
    const auto [size, time] = b.points[i];
    const auto match = std::ranges::lower_bound(a.points, size, {}, &stats::GrowthPoint::size);
    if (match == a.points.end() || match->size != size) continue;
    const Gap gap{std::log(size), std::log(time / match->time)};
    const double doubt = a.doubts[static_cast<std::size_t>(match - a.points.begin())] + b.doubts[i];
    if (std::abs(gap.log_ratio) <= doubt + margin) continue;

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
