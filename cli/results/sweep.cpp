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
      sweep.results.push_back(static_cast<std::size_t>(member.result - report.results.data()));
    }
    sweep.fit = stats::fit_growth(sweep.points);
    sweeps.push_back(std::move(sweep));
  }
  return sweeps;
}

// Tells which of two results is ahead, by their verdict where they were compared.
class Leads {
 public:
  explicit Leads(const Report& report) : report_(report), as_subject_(report.results.size()) {
    for (const Comparison& c : report.comparisons) as_subject_[c.subject] = &c;
  }

  // The logarithm of the second's time over the first's; empty where neither is clearly ahead.
  [[nodiscard]] std::optional<double> between(std::size_t first, std::size_t second) const {
    const Criteria criteria = report_.criteria.value_or(Criteria{});
    const Comparison* comparison = as_subject_[second];
    if (comparison && comparison->baseline == first && criteria.metric == "time") {
      const double gap = std::log(comparison->judgement.ratio);
      const bool is_clear = is_change(comparison->judgement.verdict) && std::isnormal(gap);
      return is_clear ? std::optional(gap) : std::nullopt;
    }
    const Result& a = report_.results[first];
    const Result& b = report_.results[second];
    const double gap = std::log(stats::mean(b.samples_ns) / stats::mean(a.samples_ns));
    const bool is_clear = std::abs(gap) > doubt_of(a) + doubt_of(b) + criteria.margin;
    return is_clear ? std::optional(gap) : std::nullopt;
  }

 private:
  const Report& report_;
  std::vector<const Comparison*> as_subject_;
};

void find_crossovers(std::vector<Sweep>& sweeps, std::size_t earlier, std::size_t later,
                     const Leads& leads) {
  const Sweep& a = sweeps[earlier];
  Sweep& b = sweeps[later];
  if (a.clock != b.clock || !a.is_over_sizes() || !b.is_over_sizes()) return;
  double last_size = 0;
  double last_gap = 0;  // until one of them has been ahead
  for (std::size_t i = 0; i < b.points.size(); ++i) {
    const double size = b.points[i].size;
    const auto match = std::ranges::lower_bound(a.points, size, {}, &stats::GrowthPoint::size);
    if (match == a.points.end() || match->size != size) continue;
    const auto gap =
        leads.between(a.results[static_cast<std::size_t>(match - a.points.begin())], b.results[i]);
    if (!gap) continue;

    if (last_gap * *gap < 0) {
      const double crossing = last_size * std::pow(size / last_size, last_gap / (last_gap - *gap));
      b.crossovers.push_back(last_gap > 0 ? Crossover{crossing, earlier, later}
                                          : Crossover{crossing, later, earlier});
    }
    last_size = size;
    last_gap = *gap;
  }
}

// A family that several operands have is set against itself in the first of them. The others are
// set against each other; or, where all pairs would be too many to read, against the first and the
// one before.
std::vector<std::set<std::size_t>> rivals_of(const std::vector<Sweep>& sweeps) {
  constexpr std::size_t most_for_all_pairs = 5;
  std::map<std::string_view, std::vector<std::size_t>> by_family;
  for (std::size_t i = 0; i < sweeps.size(); ++i) by_family[sweeps[i].family].push_back(i);

  std::vector<std::set<std::size_t>> rivals(sweeps.size());
  std::vector<std::size_t> loners;
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const auto& namesakes = by_family[sweeps[i].family];
    if (namesakes.size() == 1) {
      if (!loners.empty()) rivals[i] = {loners.front(), loners.back()};
      if (by_family.size() <= most_for_all_pairs) rivals[i].insert(loners.begin(), loners.end());
      loners.push_back(i);
    } else if (namesakes.front() != i) {
      rivals[i] = {namesakes.front()};
    }
  }
  return rivals;
}

}  // namespace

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

std::vector<Sweep> sweeps_of(const Report& report) {
  std::vector<Sweep> sweeps = gather_sweeps(report);
  const Leads leads(report);
  const auto rivals = rivals_of(sweeps);
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    for (const std::size_t rival : rivals[i]) find_crossovers(sweeps, rival, i, leads);
  }
  return sweeps;
}

}  // namespace bench
