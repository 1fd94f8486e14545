#pragma once

#include <string_view>

#include "report/notes.hpp"
#include "report/output.hpp"
#include "report/table.hpp"

namespace bench {

// Lays text out for a terminal: harmless, within the width, and in colour if that is wanted.
class Screen {
 public:
  Screen(const Style& style, Output& out) : style_(style), out_(out) {}

  void blank_line() { out_.write("\n"); }
  void line(const Cell& text);
  void note(const Note& note);
  void table(Table table);

 private:
  void paint(std::string_view text, Tone tone);

  Style style_;
  Output& out_;
};

}  // namespace bench
