#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace bench::importing {

// What the titles and comments above a list of numbers say about it.
class ListTitle {
 public:
  void add_line(std::string_view text);

  // In nanoseconds.
  std::optional<double> unit() const { return unit_; }

  // Throws Error if it names no unit, but something that may be one, such as `ops/s` or `(hours)`.
  void check_unit() const;

  // Of its last line, read as the header of a table.
  std::size_t columns() const { return columns_; }

 private:
  std::optional<double> unit_;
  std::string doubtful_line_;
  std::size_t columns_ = 0;
};

}  // namespace bench::importing
