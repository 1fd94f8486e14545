#pragma once

#include <string_view>
#include <vector>

namespace bench::importing {

// The times in a plain list, in nanoseconds. They are written in ms unless a unit follows them or
// a title names one. Throws Error where the text has two readings, and UnknownKind if it has none.
std::vector<double> read_number_list(std::string_view text);

}  // namespace bench::importing
