#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "report/figures.hpp"
#include "report/table.hpp"
#include "report/units.hpp"
#include "report/wording.hpp"
#include "results/names.hpp"
#include "results/summary.hpp"

namespace bench {
namespace {

std::string text_of(std::optional<double> value, std::string (*text)(double)) {
  return value ? text(*value) : "";
}

std::string uncertainty_text(const Summary& summary) {
  if (!summary.mean_ns || !summary.interval_ns || *summary.mean_ns <= 0) return "";
  const double share = summary.interval_ns->high / *summary.mean_ns - 1;
  return std::isfinite(share) ? "±" + percent_text(share) : "unknown";
}

std::string counters_text(const Result& result) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : result.counters) {
    if (!is_throughput(name)) parts.push_back(name + '=' + amount_text(value));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace

Table result_table(const Report& report, const Style& style) {
  using enum Column::Kind;
  using enum Column::Need;

  Table table;
  for (const Result* result : uncompared_results(report)) table.rows.push_back({result});
  std::vector<Summary> summaries;
  summaries.reserve(table.rows.size());
  for (const Table::Row& row : table.rows) summaries.push_back(summarize(*row.result));
  const auto add = [&](Column column, auto cell_of) {
    table.add(std::move(column),
              [&](std::size_t row) { return cell_of(*table.rows[row].result, summaries[row]); });
  };
  using R = const Result&;
  using S = const Summary&;

  add({"test", name}, [](R result, S) { return result.name; });
  if (differ_in(report.results, &Result::operand)) {
    add({"operand", name}, [](R result, S) { return result.operand; });
  }
  add({"mean time"}, [](R result, S) { return value_cell(result, nullptr); });
  if (mixes_clocks(report)) {
    add({"clock", word}, [](R result, S) { return std::string(name_of(result.clock)); });
  }
  add({"95% interval"}, [](R, S summary) { return uncertainty_text(summary); });
  add({"std dev."}, [](R result, S summary) {
    return result.method == Method::fixed_samples ? text_of(summary.stddev_ns, duration_text) : "";
  });
  add({"iterations", number, useful}, [](R result, S) {
    const bool fixed =
        result.method == Method::single_call || result.method == Method::fixed_samples;
    return fixed && result.iterations ? count_text(*result.iterations) : "";
  });
  add({"elapsed"}, [](R result, S summary) {
    if (result.method != Method::single_call || !result.iterations || !summary.mean_ns) {
      return std::string();
    }
    return duration_text(*summary.mean_ns * static_cast<double>(*result.iterations));
  });
  add({"iter/s", number, useful},
      [](R, S summary) { return text_of(summary.iterations_per_second, rate_text); });
  add({"iter/ms", number, useful},
      [](R, S summary) { return text_of(iterations_per_millisecond(summary), rate_text); });
  for (const Throughput& throughput : shown_throughputs) {
    add({throughput.heading, number, useful}, [&](R result, S) {
      return text_of(figure_of(result.counters, throughput.counter), throughput.text);
    });
  }
  add({"counters", word, extra}, [](R result, S) { return counters_text(result); });
  add({"label", name, extra}, [](R result, S) { return result.label; });
  if (!style.details) return table;

  for (const Metric& metric : known_metrics) {
    if (!is_recorded(report, metric)) continue;
    add({std::string(metric.heading), number, useful},
        [&](R result, S) { return has_figures(result) ? value_cell(result, &metric) : Cell{}; });
  }
  return table;
}

}  // namespace bench
