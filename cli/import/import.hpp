#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "results/report.hpp"

namespace bench {

inline constexpr std::uintmax_t max_recorded_bytes = std::uintmax_t{256} << 20;

// Throws Error past the limit. Call it before reading a file, and while reading a pipe.
void check_recorded_size(std::uintmax_t bytes, std::string_view file);

// Reads recorded times of any known format; the content decides which. `file` names the source in
// errors, and a list of numbers is named after it. Comparisons come back unjudged. Throws Error.
Report import_report(std::string bytes, std::string_view file);

}  // namespace bench
