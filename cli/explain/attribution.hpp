#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "explain/profiles.hpp"
#include "explain/symbols.hpp"
#include "results/explanation.hpp"

// Whose cost a hit is.
namespace bench {

struct Attribution {
  Spender kind = Spender::function;
  std::vector<std::string> path;  // outermost first; the last is the spender
  std::string caller;             // the innermost of the user's other functions
  std::string file;               // of the spender or, where that is no function, of the caller
  std::uint64_t line = 0;
};

// Whether its functions get rows of their own.
bool is_users_code(const std::string& binary);

// The symbols cover the user's code on its stack. Files within `folder` are named from there.
Attribution attribute(const Hit& hit, const Symbols& symbols, const std::filesystem::path& folder);

}  // namespace bench
