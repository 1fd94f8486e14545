#pragma once

#include <string>
#include <vector>

#include "report/wording.hpp"

namespace bench {

// The lines that follow the headline in the report on one pair of tests.
std::vector<std::string> pair_report(const Report& report, const Style& style);

}  // namespace bench
