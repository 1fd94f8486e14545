#pragma once

#include <optional>
#include <string_view>

#include "results/report.hpp"

namespace bench::importing {

// Reads the output of `go test -bench`. Empty if the text has no benchmark in it.
std::optional<Report> read_go_text(std::string_view text);

}  // namespace bench::importing
