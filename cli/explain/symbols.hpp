#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/messages.hpp"

namespace bench {

struct SourcePlace {
  std::string function;  // without its parameters; empty if it is unknown
  std::string file;      // empty without debug information
  std::uint64_t line = 0;
};

// For an instruction: the function that it belongs to, then each into which that was inlined.
using Symbols = std::map<Frame, std::vector<SourcePlace>>;

// Throws Error, which says what to install, if `look_up` cannot work.
void require_symbol_reader();

// Throws Error.
Symbols look_up(const std::string& file, const std::set<std::uint64_t>& addresses);

// GCC gives an inlined function of internal linkage only its last name. Where its file has one
// function whose full name ends so, it gets that, and so is the same inlined or not.
void complete_bare_names(Symbols& symbols);

// So that a function is still itself after its parameters changed, and in the compiler's copies.
std::string without_parameters(std::string_view demangled);

}  // namespace bench
