#pragma once

#include <span>

#include "commands/operands/agenda.hpp"
#include "flags/options.hpp"
#include "results/report.hpp"

namespace bench {

// The results of an agenda, measured or recorded, with their comparisons still unjudged. After an
// interrupt, the report is partial.
Report gather(const Agenda& agenda, std::span<const Selection> selections,
              const CommandOptions& options);

}  // namespace bench
