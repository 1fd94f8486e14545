#pragma once

#include <string>
#include <vector>

#include "report/format.hpp"

// What was measured, and how. The text is raw, as a table's is.
namespace bench {

// The operands, the baseline, the clock and the margin.
std::string setting_text(const Report& report);

// The date, commit, compiler and flags: what all operands share, and then what each has alone.
std::vector<std::string> origin_lines(const Report& report, const Style& style);

}  // namespace bench
