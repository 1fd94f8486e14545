#pragma once

#include <span>
#include <string>

namespace bench {

// Carries out the one order that arrives on the inherited channel, and returns the exit code. The
// arguments are those after `worker_argument`.
int worker_main(std::span<const std::string> arguments);

}  // namespace bench
