#include "platform/fork.hpp"

#include "error.hpp"

namespace bench {

std::optional<Exit> fork_and_wait() { throw Error("Windows cannot copy a process"); }

}  // namespace bench
