# Generates the definition of report_stylesheet().
set(stylesheet_file ${CMAKE_CURRENT_LIST_DIR}/report.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stylesheet_file})
file(READ ${stylesheet_file} stylesheet)

file(CONFIGURE OUTPUT report_stylesheet.cpp @ONLY CONTENT [[
#include "report/stylesheet.hpp"

std::string_view bench::report_stylesheet() { return R"css(@stylesheet@)css"; }
]])
target_sources(bench_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/report_stylesheet.cpp)
