#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bench {

// Whether the name is that of a C or C++ source file.
bool is_source_file(const std::filesystem::path& file);

// Compiles the sources into one plugin, with `CC` or `CXX` and the flags that suit timing. `flags`
// come last, so they win. Relative paths, those in `flags` too, start at `folder`. The compiler's
// own messages go to standard error. Throws Error.
void compile_plugin(const std::vector<std::filesystem::path>& sources,
                    const std::filesystem::path& output, const std::string& flags,
                    const std::filesystem::path& folder = {});

// What we give in place of a build type.
std::vector<std::string> optimisation_flags();

}  // namespace bench
