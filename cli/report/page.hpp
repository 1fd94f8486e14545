#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "report/notes.hpp"
#include "report/table.hpp"
#include "results/sweep.hpp"

namespace bench {

// A report for people. The sections below decide what it says; a format supplies the markup, and
// escapes the text.
class Page {
 public:
  virtual ~Page() = default;

  virtual void title(const Cell& text) = 0;
  virtual void heading(const std::string& text) = 0;
  virtual void paragraph(const std::string& text) = 0;
  virtual void notes(const std::vector<Note>& notes) = 0;
  virtual void table(Table table) = 0;
  // What `add_contents` adds is seen only by a reader who asks for it.
  virtual void fold(const std::string& summary, const std::function<void()>& add_contents) = 0;

  // A format that cannot draw leaves these out.
  virtual void curves(std::span<const Sweep* const> /*sweeps*/) {}
  virtual void flame_graph(const Explanation& /*explanation*/) {}
  virtual void levels(const History& /*history*/) {}
};

// How much a format shows before it folds the rest away.
struct Room {
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  std::size_t quiet_tests = unlimited;  // unchanged or passed; with a limit, changes come first
  std::size_t functions = unlimited;    // of one explanation
};

// Each adds nothing where the report has nothing for it.
void add_setting(Page& page, const Report& report, const Style& style);
void add_comparisons(Page& page, const Report& report, const Style& style, const Room& room);
void add_explanations(Page& page, const Report& report, const Style& style, const Room& room);
void add_history(Page& page, const Report& report);
void add_results(Page& page, const Report& report, const Style& style);
void add_growth(Page& page, const Report& report, const Style& style);
void add_recipes(Page& page, const Report& report, const Style& style);

// All of them, in the order for a browser: the answer comes first.
void write_page(const Report& report, const Style& style, const Room& room, Page& page);

}  // namespace bench
