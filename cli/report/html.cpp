#include <algorithm>
#include <array>
#include <set>

#include "report/figures.hpp"
#include "report/html_charts.hpp"
#include "report/page.hpp"
#include "report/stylesheet.hpp"
#include "report/text.hpp"
#include "report/writers.hpp"

namespace bench {
namespace {

constexpr Room html_room{.quiet_tests = 20, .functions = 50};

std::string_view class_of(Tone tone) {
  constexpr std::array classes{"", "good", "bad", "unsure"};
  return classes[static_cast<std::size_t>(tone)];
}

std::string_view class_of(Column::Kind kind) {
  constexpr std::array classes{"name", "word", "number", "plot"};
  return classes[static_cast<std::size_t>(kind)];
}

// A change may break after its arrow, and a name between its parts.
std::string cell_markup(const Column& column, const Cell& cell) {
  if (column.kind == Column::Kind::name) return breakable_markup(cell.text);
  constexpr std::string_view arrow = " → ";
  std::string markup = markup_text(cell.text);
  const std::size_t at = markup.find(arrow);
  return at == std::string::npos ? markup : markup.insert(at + arrow.size(), "<wbr>");
}

// A stylesheet cannot ask how much room a table needs, so it is told.
std::string_view width_class_of(const Table& table) {
  constexpr std::size_t character = 8, padding = 16, plot = 140, wrapped_name = 36;
  std::size_t pixels = 0;
  for (const Column& column : table.columns) {
    std::size_t longest = std::min<std::size_t>(column.heading.size(), 10);
    for (const Cell& cell : column.cells) {
      longest = std::max(longest, std::min(cell.text.find("→"), cell.text.size()));
    }
    if (column.kind == Column::Kind::name) longest = std::min(longest, wrapped_name);
    pixels += padding + (column.kind == Column::Kind::plot ? plot : character * longest);
  }
  if (pixels > 1200) return "widest";
  return pixels <= 390 ? "narrow" : pixels <= 700 ? "medium" : pixels <= 940 ? "wide" : "wider";
}

class HtmlPage final : public Page {
 public:
  HtmlPage(const Report& report, Output& out) : report_(report), axis_(report), out_(out) {}

  // The page has no script, and its policy lets it neither run one nor fetch anything.
  void title(const Cell& text) override {
    out_.print(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>bench: {0}</title>
<style>
{1}</style>
</head>
<body>
<h1 class="{2}">{0}</h1>
)",
               markup_text(text.text), report_stylesheet(), class_of(text.tone));
  }

  void heading(const std::string& text) override {
    out_.print("<h2>{}</h2>\n", breakable_markup(text));
  }
  void paragraph(const std::string& text) override { out_.print("<p>{}</p>\n", markup_text(text)); }
  void curves(std::span<const Sweep* const> sweeps) override { draw_curves(out_, sweeps); }

  void fold(const std::string& summary, const std::function<void()>& add_contents) override {
    out_.print("<details><summary>{}</summary>\n", markup_text(summary));
    add_contents();
    out_.write("</details>\n");
  }

  void flame_graph(const Explanation& explanation) override {
    constexpr std::size_t most_graphs = 50;
    if (++graphs_ <= most_graphs)
      return draw_flame_graph(out_, explanation, deciding_metric(report_));
    paragraph("For its flame graph, explain fewer tests at a time.");
  }

  void levels(const History& history) override {
    if (history.levels.empty()) return;
    heading("Each test over the range");
    draw_levels(out_, history, Changed::yes);
    std::set<std::string_view> unchanged;
    for (const History::Level& level : history.levels) unchanged.insert(level.name);
    for (const auto* changes : {&history.steps, &history.open}) {
      for (const History::Change& change : *changes) unchanged.erase(change.name);
    }
    const auto draw_unchanged = [&] { draw_levels(out_, history, Changed::no); };
    if (unchanged.size() <= html_room.quiet_tests) return draw_unchanged();
    fold(fmt::format("{} unchanged", unchanged.size()), draw_unchanged);
  }

  void notes(const std::vector<Note>& notes) override {
    if (notes.empty()) return;
    out_.write("<ul>\n");
    for (const Note& note : notes) {
      out_.print(R"(<li><b class="{}">{}:</b> {})", class_of(note.kind.tone), note.kind.text,
                 markup_text(note.text));
      for (const std::string& line : note.more_lines) out_.print("<br>{}", markup_text(line));
      out_.write("</li>\n");
    }
    out_.write("</ul>\n");
  }

  void table(Table table) override {
    out_.print(R"(<div class="scroll"><table class="{}"><thead><tr>)", width_class_of(table));
    for (const Column& column : table.columns) {
      out_.print(R"(<th class="{}">{}</th>)", class_of(column.kind),
                 column.kind == Column::Kind::plot ? "← faster · slower →"
                                                   : breakable_markup(column.heading));
    }
    if (table.rows.front().result) {
      out_.print(
          R"(<th class="plot samples">{}</th>)",
          table.rows.front().comparison && !ranking_
              ? R"(samples: <span class="baseline">▲&nbsp;baseline</span> <span class="subject">▼&nbsp;subject</span>)"
              : "samples");
    }
    out_.write("</tr></thead>\n<tbody>\n");
    for (std::size_t row = 0; row < table.rows.size(); ++row) write_row(table, row);
    out_.write("</tbody></table></div>\n");
  }

  void finish() {
    if (!report_.machine.empty()) {
      heading("Machine");
      out_.write("<dl>\n");
      for (const auto& [name, fact] : report_.machine) {
        const auto text = std::visit([](const auto& held) { return fmt::to_string(held); }, fact);
        out_.print("<dt>{}</dt><dd>{}</dd>\n", markup_text(name), markup_text(text));
      }
      out_.write("</dl>\n");
    }
    out_.write("</body>\n</html>\n");
  }

 private:
  void write_row(const Table& table, std::size_t row) {
    const auto& [result, comparison] = table.rows[row];
    out_.write("<tr>");
    for (const Column& column : table.columns) {
      const Cell& cell = column.cells[row];
      out_.print(R"(<td class="{}{}{}")", class_of(column.kind),
                 cell.tone == Tone::plain ? "" : " ", class_of(cell.tone));
      const bool names_row = &column == table.columns.data() && column.kind != Column::Kind::number;
      if (column.kind != Column::Kind::plot && !names_row) {
        out_.print(R"( data-heading="{}")", markup_text(column.heading));
      }
      if (!cell.in_full.empty()) out_.print(R"( title="{}")", markup_text(cell.in_full));
      out_.write(">");
      if (column.kind != Column::Kind::plot) {
        out_.write(cell_markup(column, cell));
      } else if (comparison) {
        draw_interval(out_, axis_.of(*comparison), comparison->judgement);
      }
      out_.write("</td>");
    }
    if (result) {
      out_.write(R"(<td class="plot samples">)");
      const bool two_sides = comparison && !ranking_;
      draw_distribution(out_, two_sides ? &report_.results[comparison->baseline] : nullptr,
                        *result);
      out_.write("</td>");
    }
    out_.write("</tr>\n");
  }

  const Report& report_;
  bool ranking_ = is_ranking(report_);
  RatioAxis axis_;
  Output& out_;
  std::size_t graphs_ = 0;
};

}  // namespace

void write_html(const Report& report, const Style& style, Output& out) {
  HtmlPage page(report, out);
  write_page(report, style, html_room, page);
  page.finish();
}

}  // namespace bench
