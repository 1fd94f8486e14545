#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "report/figures.hpp"
#include "report/units.hpp"
#include "report/variants.hpp"
#include "report/wording.hpp"

namespace bench {
namespace {

Cell winner_cell(const Variants& variants, const Outcome& outcome) {
  if (outcome.winners.empty()) return {"unknown", Tone::unsure};
  if (outcome.winners.size() == variants.names.size()) return {"none is clear"};
  std::vector<std::string_view> names;
  names.reserve(outcome.winners.size());
  for (const std::size_t winner : outcome.winners) names.emplace_back(variants.names[winner]);
  return {fmt::format("{}", fmt::join(names, " or "))};
}

Cell ratio_and_verdict(const Judgement& judgement) {
  Cell cell = verdict_cell(judgement);
  cell.text = fmt::format("{} {}", ratio_text(judgement.ratio), cell.text);
  return cell;
}

}  // namespace

// Families show their times, and builds their ratios to the first.
Table variant_table(const Report& report, const Variants& variants,
                    std::span<const Variants::Row> rows) {
  using enum Column::Kind;
  using enum Column::Need;
  Table table{std::vector<Table::Row>(rows.size())};
  table.add({variants.row_noun, variants.are_families ? number : name},
            [&](std::size_t i) { return rows[i].name; });
  for (std::size_t variant = 0; variant < variants.names.size(); ++variant) {
    const bool shows_values = variants.are_families || variant == 0;
    table.add({.heading = variants.names[variant],
               .kind = shows_values ? number : word,
               .need = shows_values && !variants.are_families ? extra : useful,
               .is_heading_a_name = true},
              [&](std::size_t i) {
                const auto& [result, comparison] = rows[i].entries[variant];
                if (!result) return Cell{};
                if (shows_values || !comparison || !has_figures(*result)) {
                  return value_cell(*result, deciding_metric(report));
                }
                return ratio_and_verdict(comparison->judgement);
              });
  }
  if (!variants.are_families) return table;

  std::vector<Outcome> outcomes;
  outcomes.reserve(rows.size());
  for (const Variants::Row& row : rows) outcomes.push_back(outcome_of(report, row));
  table.add({"winner", name}, [&](std::size_t i) { return winner_cell(variants, outcomes[i]); });
  table.add({"lead", number, extra}, [&](std::size_t i) {
    return outcomes[i].lead ? ratio_text(*outcomes[i].lead) + 'x' : "";
  });
  return table;
}

}  // namespace bench
