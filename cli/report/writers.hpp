#pragma once

#include "report/format.hpp"
#include "report/output.hpp"

// One for each format, in a file of the format's name.
namespace bench {

void write_terminal(const Report& report, const Style& style, Output& out);
void write_json(const Report& report, const Style& style, Output& out);

}  // namespace bench
