#pragma once

#include <string_view>

namespace bench {

// With this as its only argument, the program is a worker.
inline constexpr std::string_view worker_argument = "--be-a-worker";

// A worker's exit code when its channel is gone.
inline constexpr int lost_parent_code = 109;

// Carries out the one order that arrives on the inherited channel, and returns the exit code.
int worker_main();

}  // namespace bench
