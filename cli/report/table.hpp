#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "report/format.hpp"

// What the terminal, Markdown and HTML show. The text is raw: each format escapes it in its own
// way.
namespace bench {

enum class Tone { plain, good, bad, unsure };

struct Cell {
  std::string text;
  Tone tone = Tone::plain;
  std::string in_full;  // where the text is abridged
};

struct Column {
  enum class Kind { name, word, number, plot };
  // The order in which a narrow terminal gives columns up.
  enum class Need { decoration, extra, useful, essential };

  std::string heading;
  Kind kind = Kind::number;
  Need need = Need::essential;
  bool is_heading_a_name = false;  // it may be long, and may be shortened
  std::vector<Cell> cells;
};

struct Table {
  struct Row {
    const Result* result = nullptr;
    const Comparison* comparison = nullptr;  // of which `result` is the subject
  };

  std::vector<Row> rows;
  std::vector<Column> columns;

  // Fills a column from `cell_of(row index)`. One that would be blank is left out.
  template <class CellOf>
  void add(Column column, CellOf cell_of) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      Cell cell{cell_of(row)};
      if (cell.text.empty()) continue;
      column.cells.resize(rows.size());
      column.cells[row] = std::move(cell);
    }
    if (!column.cells.empty()) columns.push_back(std::move(column));
  }
};

// A row for each comparison; or a ranking, fastest first, where they share one baseline result.
Table comparison_table(const Report& report, const Style& style,
                       std::span<const Comparison* const> comparisons);

// A row for each measured test, or for each set of them that was measured together.
Table recipe_table(const Report& report);

// A row for each result that no comparison shows.
Table result_table(const Report& report, const Style& style);

}  // namespace bench
