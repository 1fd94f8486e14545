#pragma once

#include <span>

#include "commands/operands/selection.hpp"
#include "results/report.hpp"

// Each side must run its own code. `report` may be empty; its results add the libraries that tests
// loaded as they ran.
namespace bench {

// Throws Error if a side has loaded another's library, although it has a different one of its own.
void refuse_borrowed_libraries(std::span<const Selection> sides, const Report& report = {});

// Whether the same tests of the same bytes were compared.
bool are_sides_identical(std::span<const Selection> sides, const Report& report);

}  // namespace bench
