#pragma once

#include <string_view>

#include "report/output.hpp"
#include "report/page.hpp"

namespace bench {

// Lays text out for a terminal: harmless, within the width, and in colour if that is wanted.
class Screen final : public Page {
 public:
  Screen(const Style& style, Output& out) : style_(style), out_(out) {}

  void title(const Cell& text) override;
  void heading(const std::string& text) override;
  void paragraph(const std::string& text) override { title({text}); }
  void notes(const std::vector<Note>& notes) override;
  void table(Table table) override;
  void fold(const std::string& summary, const std::function<void()>& add_contents) override;

  // Indented, and on one line however long, so that it can be copied.
  void unbroken(std::string_view text);
  // A blank line, unless nothing follows.
  void leave_gap() { has_gap_ = true; }

 private:
  void begin_line();
  void paint(std::string_view text, Tone tone);

  Style style_;
  Output& out_;
  bool has_gap_ = false;
  bool is_below_heading_ = false;
};

}  // namespace bench
