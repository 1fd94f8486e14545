#include <array>

#include "report/figures.hpp"
#include "report/html_charts.hpp"
#include "report/page.hpp"
#include "report/stylesheet.hpp"
#include "report/text.hpp"
#include "report/writers.hpp"

namespace bench {
namespace {

std::string_view class_of(Tone tone) {
  constexpr std::array classes{"", "good", "bad", "unsure"};
  return classes[static_cast<std::size_t>(tone)];
}

std::string_view class_of(Column::Kind kind) {
  constexpr std::array classes{"name", "word", "number", "plot"};
  return classes[static_cast<std::size_t>(kind)];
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

  void heading(const std::string& text) override { out_.print("<h2>{}</h2>\n", markup_text(text)); }
  void paragraph(const std::string& text) override { out_.print("<p>{}</p>\n", markup_text(text)); }
  void curves(const std::vector<Sweep>& sweeps) override { draw_curves(out_, sweeps); }
  void end_fold() override { out_.write("</details>\n"); }

  void begin_fold(const std::string& summary) override {
    out_.print("<details><summary>{}</summary>\n", markup_text(summary));
  }

  void notes(const std::vector<Note>& notes) override {
    out_.write("<ul>\n");
    for (const Note& note : notes) {
      out_.print(R"(<li><b class="{}">{}:</b> {})", class_of(note.kind.tone), note.kind.text,
                 markup_text(note.text));
      for (const std::string& line : note.more_lines) out_.print("<br>{}", markup_text(line));
      out_.write("</li>\n");
    }
    out_.write("</ul>\n");
  }

  void table(const Table& table, std::span<const std::size_t> rows) override {
    out_.write(R"(<div class="scroll"><table><thead><tr>)");
    for (const Column& column : table.columns) {
      out_.print(
          R"(<th class="{}">{}</th>)", class_of(column.kind),
          column.kind == Column::Kind::plot ? "← faster · margin · slower →" : column.heading);
    }
    if (table.rows.front().result) {
      out_.print(
          R"(<th class="plot">{}</th>)",
          table.rows.front().comparison && !ranking_
              ? R"(samples: <span class="baseline">▲ baseline</span> <span class="subject">▼ subject</span>)"
              : "samples");
    }
    out_.write("</tr></thead>\n<tbody>\n");
    for (const std::size_t row : rows) write_row(table, row);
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
      out_.print(R"(<td class="{}{}{}">)", class_of(column.kind),
                 cell.tone == Tone::plain ? "" : " ", class_of(cell.tone));
      if (column.kind != Column::Kind::plot) {
        out_.write(markup_text(cell.text));
      } else if (comparison) {
        draw_interval(out_, axis_, comparison->judgement);
      }
      out_.write("</td>");
    }
    if (result) {
      out_.write(R"(<td class="plot">)");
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
};

}  // namespace

void write_html(const Report& report, const Style& style, Output& out) {
  constexpr std::size_t most_unchanged = 20;
  HtmlPage page(report, out);
  write_page(report, style, most_unchanged, page);
  page.finish();
}

}  // namespace bench
