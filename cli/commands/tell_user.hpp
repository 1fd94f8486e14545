#pragma once

#include <iostream>
#include <string_view>

#include "report/text.hpp"

namespace bench {

// One line on standard error.
inline void tell_user(std::string_view message) {
  std::cerr << "bench: " + terminal_text(message) + "\n";
}

}  // namespace bench
