#include <fmt/ranges.h>

#include <cmath>

#include "report/figures.hpp"
#include "report/text.hpp"
#include "report/writers.hpp"
#include "results/names.hpp"
#include "results/summary.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

// Each field is given with its heading, so that the two rows cannot fall out of step.
class CsvRow {
 public:
  CsvRow(Output& out, bool is_header) : out_(out), is_header_(is_header) {}

  void text(std::string_view heading, std::string_view value) {
    if (!begin_field(heading) || value.empty()) return;
    const std::string safe = terminal_text(value);
    // A spreadsheet runs a field that starts like a formula, even a quoted one.
    const std::size_t sign = safe.find_first_of("=+-@");
    const bool formula = sign != std::string::npos && sign == safe.find_first_not_of(' ');
    out_.print("\"{}{}\"", formula ? "'" : "", fmt::join(split(safe, '"'), "\"\""));
  }

  template <class Number>
  void number(std::string_view heading, const std::optional<Number>& value) {
    if (begin_field(heading) && value && !std::isnan(*value)) out_.print("{}", *value);
  }

  void interval(std::string_view low, std::string_view high,
                const std::optional<stats::Interval>& value) {
    number(low, value ? std::optional(value->low) : std::nullopt);
    number(high, value ? std::optional(value->high) : std::nullopt);
  }

 private:
  bool begin_field(std::string_view heading) {
    if (std::exchange(started_, true)) out_.write(",");
    if (is_header_) out_.write(heading);
    return !is_header_;
  }

  Output& out_;
  bool is_header_;
  bool started_ = false;
};

void fill_result(CsvRow& row, const Result& result) {
  const Summary summary = summarize(result);
  row.text("name", result.name);
  row.text("operand", result.operand);
  row.text("status", name_of(result.status));
  row.text("clock", name_of(result.clock));
  row.number("iterations", result.iterations);
  row.number("samples", std::optional(result.samples_ns.size()));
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

void fill_comparison(CsvRow& row, const Report& report, const Comparison* comparison) {
  const Judgement none;
  const Judgement& judgement = comparison ? comparison->judgement : none;
  const Result* baseline = comparison ? &report.results[comparison->baseline] : nullptr;
  row.text("baseline_name", baseline ? baseline->name : "");
  row.text("baseline_operand", baseline ? baseline->operand : "");
  row.text("metric", comparison && report.criteria ? report.criteria->metric : "");
  row.number("ratio", std::optional(judgement.ratio));
  row.interval("ratio_low", "ratio_high", judgement.interval);
  row.text("verdict", comparison ? name_of(judgement.verdict) : "");
  row.number("passed", judgement.passed);
}

}  // namespace

void write_csv(const Report& report, const Style& /*style*/, Output& out) {
  const auto write_row = [&](bool is_header, const Result& result, const Comparison* comparison) {
    CsvRow row(out, is_header);
    fill_result(row, result);
    fill_comparison(row, report, comparison);
    row.number("partial", std::optional(report.partial));
    out.write("\n");
  };
  std::vector<const Comparison*> as_subject(report.results.size());
  for (const Comparison& comparison : report.comparisons)
    as_subject[comparison.subject] = &comparison;

  write_row(true, {}, nullptr);
  for (std::size_t i = 0; i < report.results.size(); ++i) {
    write_row(false, report.results[i], as_subject[i]);
  }
}

}  // namespace bench
