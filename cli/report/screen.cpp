#include "report/screen.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "report/text.hpp"
#include "report/wording.hpp"

namespace bench {
namespace {

constexpr std::size_t column_gap = 2;  // also the indent of a continued line

struct Fitted {
  const Column* column;
  std::size_t width;
};

// Makes a column harmless, with its heading as the first cell, and returns its width.
std::size_t prepare(Column& column) {
  // One enormous name must not pad every row to its length; it overhangs instead.
  constexpr std::size_t widest = 200;
  column.cells.insert(column.cells.begin(), {column.heading});
  std::size_t width = 0;
  for (Cell& cell : column.cells) {
    cell.text = terminal_text(cell.text);
    width = std::max(width, display_width(cell.text));
  }
  return std::min(width, widest);
}

// The width of the table once no name is longer than `name_limit`.
std::size_t width_with(const std::vector<Fitted>& layout, std::size_t name_limit) {
  std::size_t total = 0;
  for (const auto& [column, width] : layout) {
    total +=
        column_gap + (column->kind == Column::Kind::name ? std::min(width, name_limit) : width);
  }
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
  std::size_t name_limit = std::ranges::max(layout, {}, &Fitted::width).width;
  while (name_limit > shortest_name && width_with(layout, name_limit) > room) --name_limit;
  for (auto& [column, width] : layout) {
    if (column->kind == Column::Kind::name) width = std::min(width, name_limit);
  }
  return hidden;
}

}  // namespace

void Screen::paint(std::string_view text, Tone tone) {
  constexpr std::array codes{"", "32", "1;31", "33"};
  if (!style_.colour || tone == Tone::plain) return out_.write(text);
  out_.print("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(tone)], text);
}

void Screen::line(const Cell& text) {
  paint(wrapped(terminal_text(text.text), style_.width, column_gap), text.tone);
  out_.write("\n");
}

void Screen::note(const Note& note) {
  const std::string text =
      wrapped(note.kind.text + ": " + terminal_text(note.text), style_.width, column_gap);
  paint(note.kind.text, note.kind.tone);
  out_.print("{}\n", std::string_view(text).substr(note.kind.text.size()));
  // These are left unbroken, since they hold commands to copy.
  for (const std::string& more : note.more_lines) out_.print("  {}\n", terminal_text(more));
}

void Screen::table(Table table) {
  if (table.columns.empty()) return;
  std::vector<Fitted> layout;
  layout.reserve(table.columns.size());
  for (Column& column : table.columns) layout.push_back({&column, prepare(column)});
  const auto hidden = style_.width > 0 ? fit(layout, style_.width) : std::vector<std::string>();

  blank_line();
  for (std::size_t row = 0; row < layout.front().column->cells.size(); ++row) {
    std::size_t spaces = 0;  // held back, so that no line ends in them
    for (const auto& [column, width] : layout) {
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
  if (!hidden.empty()) line({"A wider terminal would show: " + list_text(hidden, hidden.size())});
}

}  // namespace bench
