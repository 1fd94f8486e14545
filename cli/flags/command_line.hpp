#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flags/options.hpp"

namespace bench {

// Nothing if they ask only for help or the version, which is then printed. Throws Error.
std::optional<CommandOptions> read_command_line(std::vector<std::string> arguments);

}  // namespace bench
