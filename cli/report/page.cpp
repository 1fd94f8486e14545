#include "report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/figures.hpp"
#include "report/growth_table.hpp"
#include "report/wording.hpp"

namespace bench {
namespace {

std::vector<std::size_t> all_rows(const Table& table) {
  std::vector<std::size_t> rows(table.rows.size());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

enum class Urgency { broken, failed_claim, slower, faster, undecided, unchanged };

Urgency urgency_of(const Report& report, const Comparison& comparison) {
  const Judgement& judgement = comparison.judgement;
  if (report.results[comparison.subject].status == Status::failed) return Urgency::broken;
  if (judgement.passed == false) return Urgency::failed_claim;
  if (judgement.verdict == Verdict::slower) return Urgency::slower;
  if (judgement.verdict == Verdict::faster) return Urgency::faster;
  return judgement.verdict == Verdict::same ? Urgency::unchanged : Urgency::undecided;
}

void add_comparisons(Page& page, const Report& report, const Style& style,
                     std::size_t most_unchanged) {
  const Table table = comparison_table(report, style);
  std::vector<std::size_t> rows = all_rows(table);
  if (is_ranking(report)) return page.table(table, rows);

  std::vector<std::pair<Urgency, double>> keys;  // the largest change first
  keys.reserve(rows.size());
  for (const Table::Row& row : table.rows) {
    const Urgency urgency = urgency_of(report, *row.comparison);
    const double change = std::abs(std::log(row.comparison->judgement.ratio));
    keys.emplace_back(urgency, urgency < Urgency::undecided && change > 0 ? -change : 0);
  }
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return keys[row]; });

  const auto unchanged = static_cast<std::size_t>(
      std::ranges::count(keys, Urgency::unchanged, &std::pair<Urgency, double>::first));
  if (unchanged <= most_unchanged || rows.size() == 1) return page.table(table, rows);
  if (unchanged < rows.size()) page.table(table, std::span(rows).first(rows.size() - unchanged));
  page.begin_fold(fmt::format("{} unchanged", unchanged));
  page.table(table, std::span(rows).last(unchanged));
  page.end_fold();
}

void add_growth(Page& page, const Report& report) {
  const std::vector<Sweep> sweeps = sweeps_of(report);
  if (sweeps.empty()) return;
  const Table table = growth_table(sweeps);
  page.heading("Growth");
  const bool many = sweeps.size() > 12;
  if (many) page.begin_fold(fmt::format("{} sweeps", sweeps.size()));
  page.table(table, all_rows(table));
  for (const std::string& sentence : crossover_sentences(sweeps)) page.paragraph(sentence);
  page.curves(sweeps);
  if (many) page.end_fold();
}

}  // namespace

void write_page(const Report& report, const Style& style, std::size_t most_unchanged, Page& page) {
  Cell title = headline(report);
  if (report.partial) title.text += " (PARTIAL)";
  if (report.are_sides_identical) title.text += fmt::format(". {}", identical_sides_text);
  page.title(title);
  page.paragraph(setting_text(report));
  if (!report.comparisons.empty()) add_comparisons(page, report, style, most_unchanged);
  if (const std::string mean = geometric_mean_text(report); !mean.empty()) page.paragraph(mean);
  if (const Table table = result_table(report, style); !table.rows.empty()) {
    if (!report.comparisons.empty()) page.heading("Not compared");
    page.table(table, all_rows(table));
  }
  if (const auto notes = notes_of(report, style); !notes.empty()) page.notes(notes);
  add_growth(page, report);
  if (const Table table = style.details ? recipe_table(report) : Table{}; !table.rows.empty()) {
    page.heading("How it was measured");
    page.table(table, all_rows(table));
  }
}

}  // namespace bench
