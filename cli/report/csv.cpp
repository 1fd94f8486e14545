#include "report/delimited_row.hpp"
#include "report/figures.hpp"
#include "report/writers.hpp"
#include "results/names.hpp"
#include "results/summary.hpp"

namespace bench {
namespace {

void fill_result(DelimitedRow& row, const Result& result) {
  const Summary summary = summarize(result);
  row.text("name", result.name);
  row.text("operand", result.operand);
  row.text("status", name_of(result.status));
  row.text("clock", name_of(result.clock));
  row.exact("iterations", result.iterations);
  row.exact("samples", std::optional(result.samples_ns.size()));
  row.number("mean_ns", summary.mean_ns);
  row.number("stddev_ns", summary.stddev_ns);
  row.interval("interval_low_ns", "interval_high_ns", summary.interval_ns);
  row.number("iterations_per_second", summary.iterations_per_second);
  row.number("iterations_per_millisecond", iterations_per_millisecond(summary));
  for (const char* name : throughputs) {
    row.number(name, figure_of(result.counters, name));
  }
  for (const Metric& metric : known_metrics) {
    row.number(metric.name, figure_of(result.metrics, metric.name));
  }
  row.text("label", result.label);
  row.text("message", result.message);
}

void fill_comparison(DelimitedRow& row, const Report& report, const Comparison* comparison) {
  const Judgement none;
  const Judgement& judgement = comparison ? comparison->judgement : none;
  const Result* baseline = comparison ? &report.results[comparison->baseline] : nullptr;
  row.text("baseline_name", baseline ? baseline->name : "");
  row.text("baseline_operand", baseline ? baseline->operand : "");
  row.text("metric", comparison && report.criteria ? report.criteria->metric : "");
  row.number("ratio", judgement.ratio);
  row.interval("ratio_low", "ratio_high", judgement.interval);
  row.text("verdict", comparison ? name_of(judgement.verdict) : "");
  row.exact("passed", judgement.passed);
}

}  // namespace

void write_csv(const Report& report, const Style& /*style*/, Output& out) {
  if (report.history) return write_changes(*report.history, Delimiter::comma, out);
  const auto write_row = [&](bool is_header, const Result& result, const Comparison* comparison) {
    DelimitedRow row(out, Delimiter::comma, is_header);
    fill_result(row, result);
    fill_comparison(row, report, comparison);
    row.exact("partial", std::optional(report.partial));
    row.end();
  };
  const auto as_subject = comparisons_by_subject(report);

  write_row(true, {}, nullptr);
  for (std::size_t i = 0; i < report.results.size(); ++i) {
    write_row(false, report.results[i], as_subject[i]);
  }
}

}  // namespace bench
