#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bench {

// What a compiled file says of its own making. What it does not say is empty.
struct Producer {
  std::string compiler;
  std::vector<std::string> flags;
};

Producer producer_of(const std::filesystem::path& file);

}  // namespace bench
