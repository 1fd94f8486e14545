#pragma once

#include <stdexcept>

namespace bench {

// Ends the command with exit code 2. The text is one line: the cause, then the next step.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace bench
