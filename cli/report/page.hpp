#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "report/notes.hpp"
#include "report/table.hpp"
#include "results/sweep.hpp"

namespace bench {

// A report that is read in a browser. `write_page` decides what stands where; a format supplies the
// markup, and escapes the text.
class Page {
 public:
  virtual ~Page() = default;

  virtual void title(const Cell& text) = 0;
  virtual void heading(const std::string& text) = 0;
  virtual void paragraph(const std::string& text) = 0;
  virtual void notes(const std::vector<Note>& notes) = 0;
  virtual void table(const Table& table, std::span<const std::size_t> rows) = 0;
  virtual void curves(const std::vector<Sweep>& sweeps) = 0;
  virtual void begin_fold(const std::string& summary) = 0;
  virtual void end_fold() = 0;
};

// Changes come first. More than `most_unchanged` unchanged tests are folded away.
void write_page(const Report& report, const Style& style, std::size_t most_unchanged, Page& page);

}  // namespace bench
