#include "report/delimited_row.hpp"
#include "report/figures.hpp"
#include "report/writers.hpp"
#include "results/names.hpp"
#include "results/summary.hpp"

namespace bench {
namespace {

std::string_view last_word_on(const Report& report, const Result& result,
                              const Comparison* comparison, bool is_baseline) {
  if (result.status != Status::ok) return result.status == Status::failed ? "error" : "skipped";
  if (!comparison) return is_baseline ? "baseline" : "ok";
  const Judgement& judgement = comparison->judgement;
  if (!claim_of(report)) return name_of(judgement.verdict);
  if (!judgement.passed) return "undecided";
  return *judgement.passed ? "passed" : "failed";
}

}  // namespace

void write_tsv(const Report& report, const Style& /*style*/, Output& out) {
  if (report.history) return write_changes(*report.history, Delimiter::tab, out);
  const Metric* metric = deciding_metric(report);
  const auto write_row = [&](bool is_header, const Result& result, const Comparison* comparison,
                             bool is_baseline) {
    DelimitedRow row(out, Delimiter::tab, is_header);
    row.text("name", result.name);
    row.text("operand", result.operand);
    row.number(metric ? metric->name : "mean_ns",
               metric ? figure_of(result.metrics, metric->name) : summarize(result).mean_ns);
    row.number("ratio", comparison ? std::optional(comparison->judgement.ratio) : std::nullopt);
    row.interval("ratio_low", "ratio_high",
                 comparison ? comparison->judgement.interval : std::nullopt);
    row.text("verdict", last_word_on(report, result, comparison, is_baseline));
    row.end();
  };
  const auto as_subject = comparisons_by_subject(report);
  std::vector<bool> is_baseline(report.results.size());
  for (const Comparison& comparison : report.comparisons) is_baseline[comparison.baseline] = true;

  write_row(true, {}, nullptr, false);
  for (std::size_t i = 0; i < report.results.size(); ++i) {
    write_row(false, report.results[i], as_subject[i], is_baseline[i]);
  }
}

}  // namespace bench
