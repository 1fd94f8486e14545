# Generates the definition of embedded_headers().
set(include_folder ${PROJECT_SOURCE_DIR}/plugin_api/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_folder}
     ${include_folder}/*.h ${include_folder}/*.hpp)

set(entries "")
foreach(header IN LISTS headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${include_folder}/${header})
  file(READ ${include_folder}/${header} text)
  string(APPEND entries "{\"${header}\", R\"header(${text})header\"},\n")
endforeach()

file(CONFIGURE OUTPUT embedded_headers.cpp @ONLY CONTENT [[
#include "compile/headers.hpp"

std::span<const bench::EmbeddedHeader> bench::embedded_headers() {
  static constexpr EmbeddedHeader headers[] = {@entries@};
  return headers;
}
]])
target_sources(bench_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_headers.cpp)
