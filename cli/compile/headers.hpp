#pragma once

#include <span>
#include <string_view>

namespace bench {

struct EmbeddedHeader {
  std::string_view path;  // as it is included
  std::string_view text;
};

// All of plugin_api/include. The executable carries it, so that it works wherever it is put.
std::span<const EmbeddedHeader> embedded_headers();

// Those of the CMake package, with spaces between them.
extern const std::string_view timing_compile_flags;
extern const std::string_view timing_link_flags;

}  // namespace bench
