#pragma once

#include <vector>

#include "commands/operands/selection.hpp"
#include "flags/options.hpp"

namespace bench {

struct Requests {
  std::vector<Request> requests;
  std::string base_commit;  // with --base
};

Operand operand_from(const std::string& text, const CommandOptions& options);

// The operands, ready to open. --base and FILE@REVISION take a file from a checkout. With --base or
// --build, one of the working tree comes from a snapshot, built in the same way. Throws Error.
Requests prepare_operands(const CommandOptions& options);

}  // namespace bench
