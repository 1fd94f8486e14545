#include <algorithm>
#include <cmath>
#include <limits>

#include "report/figures.hpp"
#include "report/ratio_axis.hpp"
#include "report/table.hpp"
#include "report/units.hpp"
#include "report/wording.hpp"
#include "results/names.hpp"

namespace bench {
namespace {

double rank_key(const Table::Row& row) {
  const double ratio = row.comparison ? row.comparison->judgement.ratio : 1;
  return std::isnan(ratio) ? std::numeric_limits<double>::infinity() : ratio;
}

std::vector<Table::Row> compared_rows(const Report& report) {
  std::vector<Table::Row> rows;
  if (is_ranking(report)) rows.push_back({&report.results[report.comparisons.front().baseline]});
  for (const Comparison& comparison : report.comparisons) {
    rows.push_back({&report.results[comparison.subject], &comparison});
  }
  if (is_ranking(report)) std::ranges::stable_sort(rows, {}, rank_key);
  return rows;
}

void add_sides(Table& table, const Report& report) {
  using enum Column::Kind;
  using enum Column::Need;
  const auto& rows = table.rows;
  const Metric* metric = deciding_metric(report);
  const auto subject_value = [&](std::size_t i) { return value_cell(*rows[i].result, metric); };
  const auto operand_of = [](const Table::Row& row) -> auto& { return row.result->operand; };

  if (is_ranking(report)) {
    const Labels labels(report);
    table.add({"rank", number, useful}, [&](std::size_t i) {
      return has_figures(*rows[i].result) ? std::to_string(i + 1) : "";
    });
    table.add({"test", name}, [&](std::size_t i) { return labels.of(*rows[i].result); });
    table.add({metric ? std::string(metric->heading) : "mean time"}, subject_value);
    return;
  }
  table.add({"test", name}, [&](std::size_t i) { return rows[i].comparison->name; });
  if (differ_in(rows, operand_of)) {
    table.add({"operand", name}, [&](std::size_t i) { return operand_of(rows[i]); });
  }
  table.add({"baseline", number, extra}, [&](std::size_t i) {
    return value_cell(report.results[rows[i].comparison->baseline], metric);
  });
  table.add({"subject", number, useful}, subject_value);
}

void add_judgements(Table& table, const Report& report) {
  using enum Column::Kind;
  using enum Column::Need;
  const auto add = [&](Column column, const std::string& for_baseline, auto cell_of) {
    table.add(std::move(column), [&](std::size_t i) {
      const Comparison* comparison = table.rows[i].comparison;
      return comparison ? Cell{cell_of(comparison->judgement)} : Cell{for_baseline};
    });
  };
  using J = const Judgement&;
  const RatioAxis axis(report);

  add({"ratio"}, ratio_text(1), [](J judgement) { return ratio_text(judgement.ratio); });
  add({"interval", number, useful}, "", [](J judgement) {
    return judgement.interval ? ratio_interval_text(*judgement.interval) : "";
  });
  add({"faster     slower", plot, decoration}, "", [&](J judgement) {
    return Cell{axis.plot(judgement), verdict_cell(judgement).tone};
  });
  add({"verdict", word}, "baseline", verdict_cell);
  if (claim_of(report)) add({"claim", word}, "", claim_cell);
}

void add_metric(Table& table, const Report& report, const Metric& metric) {
  const bool ranking = is_ranking(report);
  table.add({std::string(metric.heading), Column::Kind::number, Column::Need::extra},
            [&](std::size_t i) {
              const auto& [result, comparison] = table.rows[i];
              if (!has_figures(*result)) return std::string();
              if (ranking) return value_cell(*result, &metric).text;
              return metric_change_text(metric, report.results[comparison->baseline], *result);
            });
}

}  // namespace

Table comparison_table(const Report& report, const Style& style) {
  Table table{compared_rows(report)};
  add_sides(table, report);
  if (mixes_clocks(report)) {
    table.add({"clock", Column::Kind::word},
              [&](std::size_t i) { return std::string(name_of(table.rows[i].result->clock)); });
  }
  add_judgements(table, report);
  for (const Metric& metric : metrics_to_show(report, style)) add_metric(table, report, metric);
  return table;
}

}  // namespace bench
