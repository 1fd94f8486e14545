#pragma once

#include <span>

#include "commands/destination.hpp"
#include "commands/operands/selection.hpp"
#include "flags/options.hpp"
#include "results/report.hpp"

namespace bench {

// Where several apply, the lowest after `success` wins: a proven regression is never masked.
enum ExitCode : int { success = 0, claim_is_false = 1, trouble = 2, undecided = 3 };

ExitCode exit_code_for(const Report& report, const CommandOptions& options);

// Writes the report, says what went wrong, and returns the exit code.
int conclude(const Report& report, const Destination& destination,
             std::span<const Selection> selections, const CommandOptions& options);

}  // namespace bench
