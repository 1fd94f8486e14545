#include "report/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>

#include "report/figures.hpp"
#include "report/units.hpp"
#include "results/sweep.hpp"

namespace bench {
namespace {

std::optional<std::uint64_t> shared_size(const Result& baseline, const Result& subject) {
  if (baseline.name == subject.name) return std::nullopt;
  const auto one = sized_name(baseline.name);
  const auto other = sized_name(subject.name);
  return one && other && one->size == other->size ? std::optional(one->size) : std::nullopt;
}

// False if there is no place for it: another has taken it, or there are too many variants.
bool enter(Variants& variants, Variants::Row& row, const std::string& name, Table::Row entry) {
  auto& names = variants.names;
  const auto column = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (column == most_variants) return false;
  if (column == names.size()) names.push_back(name);
  const Table::Row old = std::exchange(row.entries[column], entry);
  return !old.result || (!old.comparison && !entry.comparison);
}

double ratio_in(const Table::Row& entry) {
  return entry.comparison ? entry.comparison->judgement.ratio : 1;
}

// Two subjects were not judged against each other, so their intervals must lie a margin apart.
bool beats(const Report& report, const Table::Row& one, const Table::Row& other) {
  if (!one.comparison) return other.comparison->judgement.verdict == Verdict::slower;
  if (!other.comparison) return one.comparison->judgement.verdict == Verdict::faster;
  const auto bounds = [](const Judgement& judgement) {
    if (judgement.interval) return *judgement.interval;
    return judgement.verdict == Verdict::undecided
               ? stats::Interval{0, HUGE_VAL}
               : stats::Interval{judgement.ratio, judgement.ratio};
  };
  return bounds(one.comparison->judgement).high * (1 + margin_of(report, *one.comparison)) <
         bounds(other.comparison->judgement).low;
}

}  // namespace

Sides variants_in(const Report& report, const Comparison& comparison) {
  const Result& baseline = report.results[comparison.baseline];
  const Result& subject = report.results[comparison.subject];
  if (!shared_size(baseline, subject)) return {baseline.operand, subject.operand};
  const auto family_of = [&](const Result& side) {
    const std::string family = sized_name(side.name).value_or(SizedName{}).family;
    return baseline.operand == subject.operand ? family
                                               : fmt::format("{} ({})", family, side.operand);
  };
  return {family_of(baseline), family_of(subject)};
}

std::optional<Variants> variants_of(const Report& report) {
  if (claim_of(report) || report.comparisons.size() < 2 || is_ranking(report)) return std::nullopt;
  Variants variants;
  std::map<std::uint64_t, Variants::Row> by_size;
  std::map<std::string_view, std::size_t> by_test;
  for (const Comparison& comparison : report.comparisons) {
    const Result& baseline = report.results[comparison.baseline];
    const Result& subject = report.results[comparison.subject];
    const auto size = shared_size(baseline, subject);
    if (!size && by_test.try_emplace(baseline.name, by_test.size()).second) {
      variants.rows.emplace_back();
    }
    Variants::Row& row = size ? by_size[*size] : variants.rows[by_test[baseline.name]];
    row.name = size ? count_text(*size) : baseline.name;
    row.entries.resize(most_variants);
    const Sides sides = variants_in(report, comparison);
    if (!enter(variants, row, sides.baseline, {&baseline}) ||
        !enter(variants, row, sides.subject, {&subject, &comparison})) {
      return std::nullopt;
    }
  }
  if (by_size.empty()) {
    variants.row_noun = "test";
    return variants.names.size() > 2 ? std::optional(std::move(variants)) : std::nullopt;
  }
  if (!by_test.empty()) return std::nullopt;
  const auto range = static_cast<double>(by_size.rbegin()->first - by_size.begin()->first);
  variants.are_families = true;
  variants.row_noun = look_like_sizes(by_size.size(), range) ? "size" : "argument";
  for (auto& [size, row] : by_size) variants.rows.push_back(std::move(row));
  return variants;
}

Outcome outcome_of(const Report& report, const Variants::Row& row) {
  const auto& entries = row.entries;
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].result && !std::isnan(ratio_in(entries[i]))) order.push_back(i);
  }
  if (order.size() < 2) return {};
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return ratio_in(entries[i]); });

  const Table::Row& best = entries[order[0]];
  Outcome outcome{{order[0]}};
  for (const std::size_t i : std::span(order).subspan(1)) {
    const bool were_judged = best.comparison || entries[i].comparison;
    if (!were_judged || !beats(report, best, entries[i])) outcome.winners.push_back(i);
  }
  if (outcome.winners.size() == 1) outcome.lead = ratio_in(entries[order[1]]) / ratio_in(best);
  return outcome;
}

}  // namespace bench
