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

std::vector<Table::Row> compared_rows(const Report& report,
                                      std::span<const Comparison* const> comparisons) {
  std::vector<Table::Row> rows;
  if (is_ranking(report)) rows.push_back({&report.results[report.comparisons.front().baseline]});
  for (const Comparison* comparison : comparisons) {
    rows.push_back({&report.results[comparison->subject], comparison});
  }
  if (is_ranking(report)) std::ranges::stable_sort(rows, {}, rank_key);
  return rows;
}

// A gate's log gives up its times before it does what tells the reader which case failed.
Column::Need need_of_context(const Report& report) {
  return claim_of(report) ? Column::Need::useful : Column::Need::extra;
}

void add_sides(Table& table, const Report& report) {
  using enum Column::Kind;
  using enum Column::Need;
  const auto& rows = table.rows;
  const Metric* metric = deciding_metric(report);
  const auto subject_value = [&](std::size_t i) { return value_cell(*rows[i].result, metric); };
  const auto label = [&](std::size_t i) { return rows[i].result->label; };

  if (is_ranking(report)) {
    const Labels labels(report);
    table.add({"rank", number, useful}, [&](std::size_t i) {
      return has_figures(*rows[i].result) ? std::to_string(i + 1) : "";
    });
    table.add({"test", name}, [&](std::size_t i) { return labels.of(*rows[i].result); });
    table.add({"label", name, extra}, label);
    table.add({metric ? std::string(metric->heading) : "mean time"}, subject_value);
    return;
  }
  const auto baseline_of = [&](std::size_t i) -> auto& {
    return report.results[rows[i].comparison->baseline];
  };
  table.add({"test", name}, [&](std::size_t i) { return rows[i].comparison->name; });
  if (has_several_subjects(report)) {
    table.add({"operand", name}, [&](std::size_t i) { return rows[i].result->operand; });
  }
  table.add({"against", name, extra}, [&](std::size_t i) {
    return baseline_of(i).name == rows[i].result->name ? "" : baseline_of(i).name;
  });
  table.add({"label", name, need_of_context(report)}, label);
  table.add({"baseline", number, extra},
            [&](std::size_t i) { return value_cell(baseline_of(i), metric); });
  table.add({"subject", number, claim_of(report) ? extra : useful}, subject_value);
}

// A gate speaks as its margin does, in percent, and gives one word: whether the claim holds.
void add_judgements(Table& table, const Report& report) {
  using enum Column::Kind;
  using enum Column::Need;
  const auto add = [&](Column column, const std::string& for_baseline, auto cell_of) {
    table.add(std::move(column), [&](std::size_t i) {
      const Comparison* comparison = table.rows[i].comparison;
      return comparison ? Cell{cell_of(*comparison)} : Cell{for_baseline};
    });
  };
  using C = const Comparison&;
  const RatioAxis axis(report);
  const bool is_gate = claim_of(report).has_value();
  const auto value_text = is_gate ? change_text : ratio_text;
  const auto interval_text = is_gate ? change_interval_text : ratio_interval_text;
  const auto answer = is_gate ? claim_cell : verdict_cell;

  add({is_gate ? "change" : "ratio"}, value_text(1),
      [&](C c) { return value_text(c.judgement.ratio); });
  add({"interval", number, is_gate ? extra : useful}, "",
      [&](C c) { return c.judgement.interval ? interval_text(*c.judgement.interval) : ""; });
  add({"margin"}, "", [](C c) { return c.margin ? margin_text(*c.margin) : ""; });
  add({"faster     slower", plot, decoration}, "", [&](C c) {
    return Cell{axis.of(c).plot(c.judgement), answer(c.judgement).tone};
  });
  add({is_gate ? "claim" : "verdict", word}, "baseline", [&](C c) { return answer(c.judgement); });
}

void add_throughputs(Table& table, const Report& report) {
  const bool ranking = is_ranking(report);
  for (const Throughput& throughput : shown_throughputs) {
    table.add({throughput.heading, Column::Kind::number, need_of_context(report)},
              [&](std::size_t i) {
                const auto& [result, comparison] = table.rows[i];
                return throughput_change_text(
                    throughput, ranking ? *result : report.results[comparison->baseline], *result);
              });
  }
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

Table comparison_table(const Report& report, const Style& style,
                       std::span<const Comparison* const> comparisons) {
  Table table{compared_rows(report, comparisons)};
  add_sides(table, report);
  if (mixes_clocks(report)) {
    table.add({"clock", Column::Kind::word},
              [&](std::size_t i) { return std::string(name_of(table.rows[i].result->clock)); });
  }
  add_judgements(table, report);
  add_throughputs(table, report);
  for (const Metric& metric : metrics_to_show(report, style, comparisons))
    add_metric(table, report, metric);
  return table;
}

}  // namespace bench
