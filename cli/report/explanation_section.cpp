#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/figures.hpp"
#include "report/function_names.hpp"
#include "report/page.hpp"
#include "report/units.hpp"
#include "report/wording.hpp"

namespace bench {
namespace {

FunctionCost sum_of(std::string name, std::span<const FunctionCost> costs) {
  FunctionCost sum{std::move(name), Spender::rest};
  for (const FunctionCost& cost : costs) {
    sum.baseline += cost.baseline;
    sum.subject += cost.subject;
  }
  return sum;
}

// The largest changes, the rest, and the total. What finds no room joins the rest.
std::vector<FunctionCost> rows_of(const Explanation& explanation, std::size_t most) {
  std::vector<FunctionCost> rows = explanation.functions;
  const auto is_named = [](const FunctionCost& cost) { return cost.kind != Spender::rest; };
  const auto named = static_cast<std::size_t>(
      std::stable_partition(rows.begin(), rows.end(), is_named) - rows.begin());
  std::ranges::stable_sort(std::span(rows).first(named), std::greater{},
                           [](const FunctionCost& cost) { return std::abs(cost.change()); });
  if (const std::size_t shown = std::min(named, most); shown < rows.size()) {
    rows[shown] = sum_of("everything else", std::span(rows).subspan(shown));
    rows.resize(shown + 1);
  }
  if (named == 0) rows.clear();
  rows.push_back(sum_of("total", explanation.functions));
  return rows;
}

Cell function_cell(const std::string& prefix, const std::string& name, const Style& style) {
  const std::string brief = style.details ? name : brief_function_name(name);
  return {.text = prefix + brief, .in_full = brief == name ? "" : name};
}

Cell place_cell(const FunctionCost& cost, const Style& style) {
  if (cost.kind != Spender::function && !cost.caller.empty()) {
    return function_cell("via ", cost.caller, style);
  }
  if (cost.file.empty() || cost.line == 0) return {cost.file};
  return {fmt::format("{}:{}", cost.file, cost.line)};
}

Table function_table(std::span<const FunctionCost> rows, const Metric* metric, const Style& style) {
  using enum Column::Kind;
  using enum Column::Need;
  Table table{std::vector<Table::Row>(rows.size())};
  const auto add = [&](Column column, auto cell_of) {
    table.add(std::move(column), [&](std::size_t row) { return cell_of(rows[row]); });
  };
  using C = const FunctionCost&;

  add({"function", name}, [&](C cost) { return function_cell("", cost.name, style); });
  add({"where", name}, [&](C cost) { return place_cell(cost, style); });
  add({"baseline", number, extra}, [&](C cost) { return cost_text(metric, cost.baseline); });
  add({"subject", number, extra}, [&](C cost) { return cost_text(metric, cost.subject); });
  add({"change"}, [&](C cost) {
    const Tone tone = cost.change() > 0 ? Tone::bad : Tone::good;
    return Cell{cost_change_text(metric, cost.change()),
                cost.kind == Spender::rest ? Tone::plain : tone};
  });
  add({"interval", number, extra}, [&](C cost) {
    if (!style.details || !cost.interval) return std::string();
    return fmt::format("[{}, {}]", cost_change_text(metric, cost.interval->low),
                       cost_change_text(metric, cost.interval->high));
  });
  // Where changes cancel, shares of what is left would run to thousands of percent.
  const double whole = rows.back().change();
  if (rows.size() > 2 && std::abs(rows.front().change()) < 10 * std::abs(whole)) {
    add({"share", number, useful},
        [&](C cost) { return fmt::format("{}%", std::lround(100 * cost.change() / whole)); });
  }
  return table;
}

}  // namespace

void add_explanations(Page& page, const Report& report, const Style& style, const Room& room) {
  if (report.explanations.empty()) return;
  const Metric* metric = deciding_metric(report);
  const bool names_builds = has_several_subjects(report);
  for (const Explanation& explanation : report.explanations) {
    const Comparison& comparison = report.comparisons.at(explanation.comparison);
    page.heading(
        fmt::format("{}{}: {} ({}), {} per iteration by function", explanation.name,
                    names_builds ? " in " + report.results[comparison.subject].operand : "",
                    change_text(comparison.judgement.ratio),
                    verdict_cell(comparison.judgement).text, metric ? metric->heading : "time"));
    if (explanation.functions.empty()) {
      page.paragraph("Nothing was recorded.");
      continue;
    }
    const auto rows = rows_of(explanation, style.details ? Room::unlimited : room.functions);
    page.table(function_table(rows, metric, style));
    if (rows.front().kind == Spender::rest)
      page.paragraph("No function stands out from the noise.");
    page.flame_graph(explanation);
  }
}

}  // namespace bench
