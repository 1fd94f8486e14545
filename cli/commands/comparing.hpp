#pragma once

#include <functional>
#include <span>

#include "commands/operands/agenda.hpp"

namespace bench {

// Measures or reads the agenda's tests, and judges them. Throws Error.
Report compare_selections(const Agenda& agenda, std::span<const Selection> selections,
                          CommandOptions options);

// What `compare`, `check` and `explain` share. `add_more` may add to the judged report.
using Addition = std::function<void(Report&, std::span<const Selection>)>;
int compare_operands(CommandOptions options, const Addition& add_more);

}  // namespace bench
