#pragma once

#include <filesystem>
#include <string>

#include "revision/git.hpp"

namespace bench {

// Makes `target` a repository of its own, at that commit and with its submodules. It borrows the
// objects of `source`, which does not learn of it. Throws Error.
void check_out(const Repository& source, const std::string& commit,
               const std::filesystem::path& target);

// The same without submodules.
void check_out_alone(const Repository& source, const std::string& commit,
                     const std::filesystem::path& target);

}  // namespace bench
