#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

struct Operand {
  std::string file;
  std::optional<std::string> pattern;

  bool operator==(const Operand&) const = default;
};

// Both parts may hold colons, so the file system decides where FILE ends.
Operand split_operand(std::string_view text, const std::function<bool(std::string_view)>& exists);
Operand split_operand(std::string_view text);

// The files' names in reports. Reports get shared, so an absolute path keeps only as much of its
// end as tells it from the others.
std::vector<std::string> labels_for(std::span<const Operand> operands);

}  // namespace bench
