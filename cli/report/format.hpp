#pragma once

#include <cstddef>
#include <ostream>
#include <span>
#include <string_view>

#include "results/report.hpp"

namespace bench {

// How a report for people should look.
struct Style {
  bool colour = false;
  std::size_t width = 0;  // in columns; 0 where the output is no terminal, and nothing is cut
  bool details = false;   // show every metric, and not only those that differ between the sides
};

struct Format {
  std::string_view name;
  std::string_view extension;  // with its dot; empty if none selects this format
  void (*write)(const Report& report, const Style& style, std::ostream& out);
  bool holds_history = true;
};

// The first is the table, which is the default.
std::span<const Format> formats();

}  // namespace bench
