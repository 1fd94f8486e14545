#pragma once

#include <vector>

#include "commands/flags/options.hpp"
#include "commands/operands/selection.hpp"

namespace bench {

struct BaseRequests {
  std::vector<Request> requests;
  std::string commit;
};

// For --base: the one operand in a checkout of the fork point, and then in a snapshot of the
// working tree, both built alike and ready to open. Throws Error.
BaseRequests requests_against_base(const Options& options);

}  // namespace bench
