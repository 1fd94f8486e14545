#pragma once

#include <optional>

#include "platform/process.hpp"
#include "platform/system.hpp"

namespace bench {

inline constexpr bool can_fork = !on_windows;

// Makes a copy of this process, in which libraries load at addresses of its own. The copy gets
// nothing back at once; the original gets the copy's exit, when it has come.
std::optional<Exit> fork_and_wait();

}  // namespace bench
