#pragma once

#include <string>
#include <vector>

namespace bench {

// Runs the command that the arguments name, and returns its exit code.
int run_command_line(std::vector<std::string> arguments);

}  // namespace bench
