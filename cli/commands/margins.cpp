#include "commands/margins.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/operands/glob.hpp"
#include "error.hpp"

namespace bench {
namespace {

bool applies_to(const TestMargin& margin, const std::string& test) {
  return margin.glob == test || glob_matches(margin.glob, test);
}

}  // namespace

std::optional<double> own_margin(const std::string& test, const CommandOptions& options) {
  std::optional<double> found;
  for (const TestMargin& margin : options.test_margins) {
    if (applies_to(margin, test)) found = margin.margin;
  }
  return found;
}

void refuse_unused_margins(std::span<const Selection> selections, const CommandOptions& options) {
  for (const TestMargin& margin : options.test_margins) {
    const auto has_match = [&](const Selection& selection) {
      return selection.input->recorded.shard ||
             std::ranges::any_of(selection.input->names,
                                 [&](const auto& name) { return applies_to(margin, name); });
    };
    if (std::ranges::any_of(selections, has_match)) continue;
    throw Error(
        fmt::format("--margin '{}=...' matches no test; a glob must match the whole name, and "
                    "`bench list` shows the names",
                    margin.glob));
  }
}

}  // namespace bench
