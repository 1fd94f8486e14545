#include "report/page.hpp"
#include "report/text.hpp"
#include "report/writers.hpp"

namespace bench {
namespace {

std::string markdown_text(std::string_view text) {
  std::string safe;
  for (const char c : terminal_text(text)) {
    const bool makes_link =
        (c == '/' && safe.ends_with(':')) || (c == '.' && safe.ends_with("www"));
    if (makes_link || std::string_view("\\`*_[|~$#").find(c) != std::string_view::npos)
      safe += '\\';
    safe += c == '<' || c == '>' || c == '&' ? markup_text({&c, 1}) : std::string(1, c);
    // GitHub finds @users and #issues after it has undone the escapes, but not across a comment.
    if (c == '@' || c == '#') safe += "<!---->";
  }
  return safe;
}

class MarkdownPage final : public Page {
 public:
  explicit MarkdownPage(Output& out) : out_(out) {}

  void title(const Cell& text) override { out_.print("### {}\n", markdown_text(text.text)); }
  void heading(const std::string& text) override { out_.print("\n#### {}\n", markdown_text(text)); }
  void paragraph(const std::string& text) override { out_.print("\n{}\n", markdown_text(text)); }
  void curves(const std::vector<Sweep>& /*sweeps*/) override {}
  void end_fold() override { out_.write("\n</details>\n"); }

  void begin_fold(const std::string& summary) override {
    out_.print("\n<details><summary>{}</summary>\n", markup_text(summary));
  }

  void notes(const std::vector<Note>& notes) override {
    out_.write("\n");
    for (const Note& note : notes) {
      out_.print("- **{}:** {}", note.kind.text, markdown_text(note.text));
      for (const std::string& line : note.more_lines) out_.print("<br>{}", markdown_text(line));
      out_.write("\n");
    }
  }

  void table(const Table& table, std::span<const std::size_t> rows) override {
    const auto write_row = [&](auto text_of) {
      for (const Column& column : table.columns) {
        if (column.kind != Column::Kind::plot) out_.print("| {} ", text_of(column));
      }
      out_.write("|\n");
    };
    out_.write("\n");
    write_row([](const Column& column) { return column.heading; });
    write_row(
        [](const Column& column) { return column.kind == Column::Kind::number ? "--:" : ":--"; });
    for (const std::size_t row : rows) {
      write_row([&](const Column& column) {
        const Cell& cell = column.cells[row];
        const std::string text = markdown_text(cell.text);
        return cell.tone == Tone::bad ? "**" + text + "**" : text;
      });
    }
  }

 private:
  Output& out_;
};

}  // namespace

void write_markdown(const Report& report, const Style& style, Output& out) {
  MarkdownPage page(out);
  write_page(report, style, 0, page);
}

}  // namespace bench
