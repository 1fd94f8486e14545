#include "report/screen.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "report/text.hpp"
#include "report/wording.hpp"

namespace bench {
namespace {

constexpr std::size_t column_gap = 2;  // also the indent of a continued line

struct Fitted {
  const Column* column;
  std::size_t width;
  std::size_t least;  // what no shortening of names takes away
};

// Makes a column harmless, with its heading as the first cell, and measures it.
Fitted prepare(Column& column) {
  // One enormous name must not pad every row to its length; it overhangs instead.
  constexpr std::size_t widest = 200;
  column.cells.insert(column.cells.begin(), {column.heading});
  Fitted fitted{&column, 0, 0};
  for (Cell& cell : column.cells) {
    cell.text = terminal_text(cell.text);
    const std::size_t width = std::min(display_width(cell.text), widest);
    const bool is_name = column.kind == Column::Kind::name ||
                         (column.is_heading_a_name && &cell == column.cells.data());
    fitted.width = std::max(fitted.width, width);
    if (!is_name) fitted.least = std::max(fitted.least, width);
  }
  return fitted;
}

// Names that the table could do without get less room.
std::size_t width_with(const Fitted& fitted, std::size_t name_limit) {
  if (fitted.column->need != Column::Need::essential) name_limit = name_limit * 2 / 3;
  return std::clamp(name_limit, fitted.least, fitted.width);
}

// The width of the table once no name is longer than `name_limit`.
std::size_t width_with(const std::vector<Fitted>& layout, std::size_t name_limit) {
  std::size_t total = 0;
  for (const Fitted& fitted : layout) total += column_gap + width_with(fitted, name_limit);
  return total - column_gap;
}

// Gives up the least needed columns while names would be hard to read, then shortens the names.
// Returns the headings of the figures that were given up.
std::vector<std::string> fit(std::vector<Fitted>& layout, std::size_t room) {
  constexpr std::size_t readable_name = 24;
  constexpr std::size_t shortest_name = 8;
  std::vector<std::string> hidden;
  while (width_with(layout, readable_name) > room) {
    const auto least = std::ranges::min_element(layout.rbegin(), layout.rend(), {},
                                                [](const Fitted& f) { return f.column->need; });
    const Column& column = *least->column;
    if (column.need == Column::Need::essential) break;
    if (column.need != Column::Need::decoration) hidden.insert(hidden.begin(), column.heading);
    layout.erase(std::next(least).base());
  }
  std::size_t name_limit = 2 * std::ranges::max(layout, {}, &Fitted::width).width;
  while (name_limit > shortest_name && width_with(layout, name_limit) > room) --name_limit;
  for (Fitted& fitted : layout) fitted.width = width_with(fitted, name_limit);
  return hidden;
}

}  // namespace

void Screen::paint(std::string_view text, Tone tone) {
  constexpr std::array codes{"", "32", "1;31", "33"};
  if (!style_.colour || tone == Tone::plain) return out_.write(text);
  out_.print("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(tone)], text);
}

void Screen::begin_line() {
  if (std::exchange(has_gap_, false)) out_.write("\n");
  is_below_heading_ = false;
}

void Screen::title(const Cell& text) {
  begin_line();
  paint(wrapped(terminal_text(text.text), style_.width, column_gap), text.tone);
  out_.write("\n");
}

void Screen::heading(const std::string& text) {
  leave_gap();
  paragraph(text);
  is_below_heading_ = true;
}

void Screen::unbroken(std::string_view text) {
  begin_line();
  out_.print("  {}\n", terminal_text(text));
}

void Screen::notes(const std::vector<Note>& notes) {
  leave_gap();
  for (const Note& note : notes) {
    const std::string text =
        wrapped(note.kind.text + ": " + terminal_text(note.text), style_.width, column_gap);
    begin_line();
    paint(note.kind.text, note.kind.tone);
    out_.print("{}\n", std::string_view(text).substr(note.kind.text.size()));
    for (const std::string& more : note.more_lines) unbroken(more);
  }
}

void Screen::fold(const std::string& summary, const std::function<void()>& add_contents) {
  if (!style_.details) return paragraph(summary + "; --details shows them.");
  add_contents();
}

void Screen::table(Table table) {
  if (table.columns.empty()) return;
  std::vector<Fitted> layout;
  layout.reserve(table.columns.size());
  for (Column& column : table.columns) layout.push_back(prepare(column));
  const auto hidden = style_.width > 0 ? fit(layout, style_.width) : std::vector<std::string>();

  if (!is_below_heading_) leave_gap();
  begin_line();
  for (std::size_t row = 0; row < layout.front().column->cells.size(); ++row) {
    std::size_t spaces = 0;  // held back, so that no line ends in them
    for (const auto& [column, width, least] : layout) {
      const Cell& cell = column->cells[row];
      std::string text = style_.width > 0 ? shortened(cell.text, width) : cell.text;
      text.erase(text.find_last_not_of(' ') + 1);
      const std::size_t padding = width - std::min(width, display_width(text));
      const std::size_t before = column->kind == Column::Kind::number ? padding : 0;
      spaces += before;
      if (!text.empty()) {
        out_.write(std::string(std::exchange(spaces, 0), ' '));
        paint(text, cell.tone);
      }
      spaces += padding - before + column_gap;
    }
    out_.write("\n");
  }
  if (!hidden.empty()) {
    paragraph("A wider terminal would show: " + list_text(hidden, hidden.size()));
  }
  leave_gap();
}

}  // namespace bench
