#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "results/report.hpp"

namespace bench::importing {

// Reads the output of `go test -bench`. Empty if the text has no benchmark in it.
std::optional<Report> read_go_text(std::string_view text);

// The text in the output of `go test -json`. Nothing if it is not that. Throws Error.
std::optional<std::string> text_of_go_events(std::string_view events);

}  // namespace bench::importing
