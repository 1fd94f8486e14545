#pragma once

#include <string_view>

namespace bench {

// The text of report.css; see assets.cmake.
std::string_view report_stylesheet();

}  // namespace bench
