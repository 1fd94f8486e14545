# Generates the definition of embedded_headers(), and of the flags that the CMake package gives.
set(include_folder ${PROJECT_SOURCE_DIR}/plugin_api/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_folder}
     ${include_folder}/*.h ${include_folder}/*.hpp)

set(entries "")
foreach(header IN LISTS headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${include_folder}/${header})
  file(READ ${include_folder}/${header} text)
  string(APPEND entries "{\"${header}\", R\"header(${text})header\"},\n")
endforeach()

_bench_timing_flags(compile_flags link_flags)
list(JOIN compile_flags " " compile_flags)
list(JOIN link_flags " " link_flags)

file(CONFIGURE OUTPUT embedded_headers.cpp @ONLY CONTENT [[
#include "compile/headers.hpp"

std::span<const bench::EmbeddedHeader> bench::embedded_headers() {
  static constexpr EmbeddedHeader headers[] = {@entries@};
  return headers;
}

const std::string_view bench::timing_compile_flags = "@compile_flags@";
const std::string_view bench::timing_link_flags = "@link_flags@";
]])
target_sources(bench_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_headers.cpp)
