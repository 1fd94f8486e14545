#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "report/figures.hpp"
#include "report/page.hpp"
#include "report/units.hpp"
#include "report/variants.hpp"
#include "report/wording.hpp"
#include "results/summary.hpp"

namespace bench {
namespace {

enum class Urgency { broken, failed_claim, open_claim, slower, faster, undecided, quiet };

Urgency urgency_of(const Report& report, const Comparison& comparison) {
  const Judgement& judgement = comparison.judgement;
  if (report.results[comparison.subject].status == Status::failed) return Urgency::broken;
  if (judgement.passed == false) return Urgency::failed_claim;
  if (claim_of(report) && !judgement.passed) return Urgency::open_claim;
  if (judgement.verdict == Verdict::slower) return Urgency::slower;
  if (judgement.verdict == Verdict::faster) return Urgency::faster;
  return judgement.passed || judgement.verdict == Verdict::same ? Urgency::quiet
                                                                : Urgency::undecided;
}

// The worst first; among gains, the largest.
std::pair<Urgency, double> place_of(const Report& report, const Comparison& comparison) {
  const Urgency urgency = urgency_of(report, comparison);
  const double ratio = comparison.judgement.ratio;
  if (urgency >= Urgency::undecided || std::isnan(ratio)) return {urgency, 0};
  return {urgency, urgency == Urgency::faster ? ratio : -ratio};
}

// `table_of` makes a table of some of the rows.
template <class Row, class TableOf>
void add_with_fold(Page& page, std::span<Row> rows, std::size_t folded, const std::string& summary,
                   TableOf table_of) {
  if (folded < rows.size()) page.table(table_of(rows.first(rows.size() - folded)));
  if (folded > 0) page.fold(summary, [&] { page.table(table_of(rows.last(folded))); });
}

void add_list(Page& page, const Report& report, const Style& style, const Room& room) {
  std::vector<const Comparison*> rows;
  rows.reserve(report.comparisons.size());
  for (const Comparison& comparison : report.comparisons) rows.push_back(&comparison);
  const auto table_of = [&](auto some) { return comparison_table(report, style, some); };
  if (room.quiet_tests == Room::unlimited || rows.size() == 1 || is_ranking(report)) {
    return page.table(table_of(std::span(rows)));
  }

  std::ranges::stable_sort(rows, {}, [&](const Comparison* c) { return place_of(report, *c); });
  const auto count = [&](Urgency urgency) {
    return static_cast<std::size_t>(std::ranges::count(
        rows, urgency, [&](const Comparison* c) { return urgency_of(report, *c); }));
  };
  // A few gains are news, even in a gate. Many would bury its failures.
  constexpr std::size_t most_gains = 10;
  const bool is_gate = claim_of(report).has_value();
  const std::size_t gains =
      is_gate && count(Urgency::faster) > most_gains ? count(Urgency::faster) : 0;
  const std::size_t quiet = count(Urgency::quiet) + gains;
  const std::size_t folded = quiet > room.quiet_tests ? quiet : 0;
  std::string summary = fmt::format("{} {}", folded, is_gate ? "passed" : "unchanged");
  if (gains > 0) summary += fmt::format(", {} of them faster", gains);
  add_with_fold(page, std::span(rows), folded, summary, table_of);
}

void add_variants(Page& page, const Report& report, Variants& variants, const Room& room) {
  const auto has_news = [&](const Variants::Row& row) {
    return std::ranges::any_of(row.entries, [&](const Table::Row& entry) {
      return entry.comparison && urgency_of(report, *entry.comparison) != Urgency::quiet;
    });
  };
  std::size_t quiet = 0;
  if (!variants.are_families && room.quiet_tests != Room::unlimited) {
    auto& rows = variants.rows;
    quiet = static_cast<std::size_t>(rows.end() -
                                     std::stable_partition(rows.begin(), rows.end(), has_news));
  }
  add_with_fold(page, std::span(variants.rows), quiet > room.quiet_tests ? quiet : 0,
                fmt::format("{} unchanged", quiet),
                [&](auto some) { return variant_table(report, variants, some); });
}

// One for each build or family that is held against another.
void add_geometric_means(Page& page, const Report& report) {
  if (report.comparisons.size() < 2 || is_ranking(report)) return;
  std::map<Sides, std::vector<double>> ratios;
  std::vector<Sides> order;
  for (const Comparison& comparison : report.comparisons) {
    const auto [entry, is_new] = ratios.try_emplace(variants_in(report, comparison));
    if (is_new) order.push_back(entry->first);
    entry->second.push_back(comparison.judgement.ratio);
  }
  const bool baselines_differ = differ_in(order, &Sides::baseline);
  std::vector<std::string> means;
  for (const Sides& sides : order) {
    const auto mean = geometric_mean(ratios[sides]);
    if (!mean) continue;
    means.push_back(ratio_text(*mean));
    if (order.size() > 1) means.back() += " for " + sides.subject;
    if (baselines_differ) means.back() += " against " + sides.baseline;
  }
  if (means.empty()) return;
  page.paragraph("Geometric mean of the ratios: " + list_text(means, most_variants));
}

}  // namespace

void add_comparisons(Page& page, const Report& report, const Style& style, const Room& room) {
  if (report.comparisons.empty()) return;
  if (auto variants = variants_of(report)) {
    add_variants(page, report, *variants, room);
    page.fold(count_of(report.comparisons.size(), "comparison") + " with their intervals",
              [&] { add_list(page, report, style, {}); });
  } else {
    add_list(page, report, style, room);
  }
  add_geometric_means(page, report);
}

}  // namespace bench
