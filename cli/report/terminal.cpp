#include <fmt/format.h>

#include "report/figures.hpp"
#include "report/pair_report.hpp"
#include "report/screen.hpp"
#include "report/units.hpp"
#include "report/wording.hpp"
#include "report/writers.hpp"

namespace bench {
namespace {

void show_pair(Screen& screen, const Report& report, const Style& style) {
  screen.title(headline(report));
  for (const std::string& line : pair_report(report, style)) screen.paragraph(line);
}

// For a suite of comparisons they would drown the table.
void show_samples(Screen& screen, const Report& report, const Style& style) {
  if (report.comparisons.size() > 1 && !style.details) return;
  std::optional<Labels> labels;
  for (const Result& result : report.results) {
    if (result.method != Method::fixed_samples || !has_time(result)) continue;
    if (!labels) {
      labels.emplace(report);
      screen.leave_gap();
    }
    const Unit unit = time_unit_for(result.samples_ns.front());
    std::string text = fmt::format("Samples of {}, in {}:", labels->of(result), unit.symbol);
    for (const double sample : result.samples_ns) {
      fmt::format_to(std::back_inserter(text), " {:.4g}", sample / unit.size);
    }
    screen.paragraph(text);
  }
}

// A log is read from its end. The report on one pair began with its answer, so only a check's
// repeats it.
void show_answer(Screen& screen, const Report& report) {
  screen.leave_gap();
  if (!report.explain_command.empty()) {
    screen.paragraph("To see which functions changed:");
    screen.unbroken(report.explain_command);
  }
  const bool is_gate = !report.comparisons.empty() && claim_of(report);
  if (is_gate || report.comparisons.size() > 1 || report.history) screen.title(headline(report));
}

}  // namespace

void write_terminal(const Report& report, const Style& style, Output& out) {
  Room room{.functions = 20};
  if (claim_of(report) || !report.explanations.empty()) room.quiet_tests = 10;

  Screen screen(style, out);
  if (report.are_sides_identical) screen.title({std::string(identical_sides_text), Tone::unsure});
  if (report.comparisons.size() == 1) show_pair(screen, report, style);
  add_setting(screen, report, style);
  if (report.comparisons.size() > 1) add_comparisons(screen, report, style, room);
  add_history(screen, report);
  add_results(screen, report, style);
  show_samples(screen, report, style);
  add_explanations(screen, report, style, room);
  add_growth(screen, report, style);
  add_recipes(screen, report, style);
  screen.notes(notes_of(report, style));
  show_answer(screen, report);
}

}  // namespace bench
