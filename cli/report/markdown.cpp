#include <fmt/format.h>

#include "report/page.hpp"
#include "report/text.hpp"
#include "report/writers.hpp"

namespace bench {
namespace {

// GitHub's limit for a comment is in characters, of which there are never more than bytes.
constexpr std::size_t longest_comment = 65536;

std::string markdown_text(std::string_view text) {
  constexpr std::size_t longest_text = 600;
  std::string safe;
  for (const char c : shortened(terminal_text(text), longest_text)) {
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

// With `cuts`, each part takes at most half of the room that is left, so later ones get some too.
class MarkdownPage final : public Page {
 public:
  explicit MarkdownPage(bool cuts) : cuts_(cuts) {}

  void title(const Cell& text) override { add("### " + markdown_text(text.text) + '\n'); }
  void heading(const std::string& text) override { add("\n#### " + markdown_text(text) + '\n'); }
  void paragraph(const std::string& text) override { add('\n' + markdown_text(text) + '\n'); }

  void fold(const std::string& summary, const std::function<void()>& add_contents) override {
    if (!add(fmt::format("\n<details><summary>{}</summary>\n", markup_text(summary)))) return;
    add_contents();
    text_ += "\n</details>\n";
  }

  void notes(const std::vector<Note>& notes) override {
    add_lines("\n", notes.size(), [&](std::size_t i) {
      std::string line =
          fmt::format("- **{}:** {}", notes[i].kind.text, markdown_text(notes[i].text));
      for (const std::string& more : notes[i].more_lines) {
        if (cuts_ && line.size() > room() / 4) return line + "<br>…\n";
        line += "<br>" + markdown_text(more);
      }
      return line + '\n';
    });
  }

  void table(Table table) override {
    const auto line_of = [&](auto text_of) {
      std::string line;
      for (const Column& column : table.columns) {
        if (column.kind != Column::Kind::plot) line += fmt::format("| {} ", text_of(column));
      }
      return line + "|\n";
    };
    using C = const Column&;
    const std::string head =
        line_of([](C column) { return markdown_text(column.heading); }) +
        line_of([](C column) { return column.kind == Column::Kind::number ? "--:" : ":--"; });
    add_lines('\n' + head, table.rows.size(), [&](std::size_t row) {
      return line_of([&](C column) {
        const Cell& cell = column.cells[row];
        const std::string text = markdown_text(cell.text);
        return cell.tone == Tone::bad ? "**" + text + "**" : text;
      });
    });
  }

  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] std::size_t room() const {
    constexpr std::size_t end = longest_comment - 500;  // for closing tags, and to tell of cuts
    return (end - std::min(end, text_.size())) / (cuts_ ? 2 : 1);
  }

  bool add(const std::string& part) {
    const bool fits = part.size() <= room();
    if (fits) text_ += part;
    is_whole_ = is_whole_ && fits;
    return fits;
  }

  template <class LineOf>
  void add_lines(std::string part, std::size_t count, LineOf line_of) {
    std::size_t shown = 0;
    for (; shown < count; ++shown) {
      const std::string line = line_of(shown);
      if (part.size() + line.size() > room()) break;
      part += line;
    }
    if (shown > 0) text_ += part;
    if (shown == count) return;
    is_whole_ = false;
    add(fmt::format("\n… and {} more.\n", count - shown));
  }

  bool cuts_;
  bool is_whole_ = true;
  std::string text_;
};

}  // namespace

void write_markdown(const Report& report, const Style& style, Output& out) {
  for (const bool cuts : {false, true}) {
    MarkdownPage page(cuts);
    write_page(report, style, {.quiet_tests = 0, .functions = 5}, page);
    if (page.is_whole() || cuts) out.write(page.text());
    if (page.is_whole()) return;
  }
  out.write("\nThis report was cut to fit a comment. `-o report.html` keeps all of it.\n");
}

}  // namespace bench
