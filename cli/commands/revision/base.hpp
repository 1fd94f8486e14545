#pragma once

#include <vector>

#include "commands/flags/options.hpp"
#include "commands/operands/selection.hpp"

namespace bench {

// For --base: the one operand in a checkout of that revision, and then in the working tree, both
// built and ready to open. Throws Error.
std::vector<Request> requests_against_base(const Options& options);

}  // namespace bench
