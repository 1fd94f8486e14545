#pragma once

#include <map>
#include <span>
#include <string>

#include "commands/operands/selection.hpp"

namespace bench {

// By operand. None holds an absolute path.
std::map<std::string, Origin> origins_of(std::span<const Selection> selections,
                                         const CommandOptions& options);

}  // namespace bench
