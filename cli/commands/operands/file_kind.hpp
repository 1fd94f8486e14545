#pragma once

#include <cstddef>
#include <string_view>

namespace bench {

inline constexpr std::size_t file_head_size = 4096;

// Whether a file that begins so is a library, a program or an object file, for any system.
bool is_compiled(std::string_view head);

// Whether it is a shared library. Throws Error for compiled code that this
// program cannot load, since the system's loader would not say why.
bool is_plugin(std::string_view head, std::string_view label);

}  // namespace bench
