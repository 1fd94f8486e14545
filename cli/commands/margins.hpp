#pragma once

#include <optional>
#include <span>
#include <string>

#include "commands/operands/selection.hpp"

// The margins of single tests.
namespace bench {

std::optional<double> own_margin(const std::string& test, const CommandOptions& options);

// Throws Error if one is for no test, since a mistyped glob would change a gate unseen.
void refuse_unused_margins(std::span<const Selection> selections, const CommandOptions& options);

}  // namespace bench
