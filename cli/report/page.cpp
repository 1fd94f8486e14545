#include "report/page.hpp"

#include <fmt/format.h>

#include "report/setting.hpp"
#include "report/wording.hpp"

namespace bench {

void add_setting(Page& page, const Report& report, const Style& style) {
  page.paragraph(setting_text(report));
  for (const std::string& line : origin_lines(report, style)) page.paragraph(line);
}

void add_results(Page& page, const Report& report, const Style& style) {
  Table table = result_table(report, style);
  if (table.rows.empty()) return;
  if (!report.comparisons.empty()) page.heading("Not compared");
  page.table(std::move(table));
}

void add_recipes(Page& page, const Report& report, const Style& style) {
  Table table = style.details ? recipe_table(report) : Table{};
  if (table.rows.empty()) return;
  page.heading("How it was measured");
  page.table(std::move(table));
}

void write_page(const Report& report, const Style& style, const Room& room, Page& page) {
  Cell title = headline(report);
  if (report.are_sides_identical) title.text += fmt::format(". {}", identical_sides_text);
  page.title(title);
  add_setting(page, report, style);
  add_comparisons(page, report, style, room);
  add_history(page, report);
  add_results(page, report, style);
  page.notes(notes_of(report, style));
  if (report.history) page.levels(*report.history);
  add_explanations(page, report, style, room);
  add_growth(page, report, style);
  add_recipes(page, report, style);
}

}  // namespace bench
