#pragma once

#include <string>

#include "results/report.hpp"

namespace bench::importing {

// Reads what Catch2 2 and 3 write with `--reporter xml`, also of several runs one after the other.
// It holds no samples, so a run's mean is one. Throws Error.
Report read_catch2_xml(const std::string& text);

}  // namespace bench::importing
