#include <fmt/format.h>

#include "report/figures.hpp"
#include "report/growth_table.hpp"
#include "report/notes.hpp"
#include "report/pair_report.hpp"
#include "report/screen.hpp"
#include "report/units.hpp"
#include "report/wording.hpp"
#include "report/writers.hpp"

namespace bench {
namespace {

void show_pair(Screen& screen, const Report& report, const Style& style) {
  const Comparison& comparison = report.comparisons.front();
  const Labels labels(report);
  screen.line(headline(report));
  for (const std::string& line : pair_report(report, comparison, labels)) screen.line({line});
  for (const Metric& metric : metrics_to_show(report, style)) {
    screen.line({fmt::format("{}, baseline → subject: {}", metric.heading,
                             metric_change_text(metric, report.results[comparison.baseline],
                                                report.results[comparison.subject]))});
  }
  screen.line({setting_text(report)});
}

void show_comparisons(Screen& screen, const Report& report, const Style& style) {
  screen.line({setting_text(report)});
  if (report.comparisons.empty()) return;
  screen.table(comparison_table(report, style));
  screen.blank_line();
  if (const std::string mean = geometric_mean_text(report); !mean.empty()) screen.line({mean});
  screen.line(headline(report));
}

// For a suite of comparisons they would drown the table.
void show_samples(Screen& screen, const Report& report, const Style& style) {
  if (report.comparisons.size() > 1 && !style.details) return;
  std::optional<Labels> labels;
  for (const Result& result : report.results) {
    if (result.method != Method::fixed_samples || !has_time(result)) continue;
    if (!labels) {
      labels.emplace(report);
      screen.blank_line();
    }
    const Unit unit = time_unit_for(result.samples_ns.front());
    std::string text = fmt::format("Samples of {}, in {}:", labels->of(result), unit.symbol);
    for (const double sample : result.samples_ns) {
      fmt::format_to(std::back_inserter(text), " {:.4g}", sample / unit.size);
    }
    screen.line({std::move(text)});
  }
}

void show_growth(Screen& screen, const Report& report) {
  const std::vector<Sweep> sweeps = sweeps_of(report);
  screen.table(growth_table(sweeps));
  for (const std::string& sentence : crossover_sentences(sweeps)) screen.line({sentence});
}

}  // namespace

void write_terminal(const Report& report, const Style& style, Output& out) {
  Screen screen(style, out);
  if (report.are_sides_identical) screen.line({std::string(identical_sides_text), Tone::unsure});
  if (report.comparisons.size() == 1) {
    show_pair(screen, report, style);
  } else {
    show_comparisons(screen, report, style);
  }
  screen.table(result_table(report, style));
  show_samples(screen, report, style);
  show_growth(screen, report);
  if (style.details) screen.table(recipe_table(report));

  const auto notes = notes_of(report, style);
  if (!notes.empty()) screen.blank_line();
  for (const Note& note : notes) screen.note(note);
}

}  // namespace bench
