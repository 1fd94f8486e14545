#include "platform/core.hpp"

#include <sched.h>

#include <algorithm>

#include "platform/topology_posix.hpp"

namespace bench {

std::vector<unsigned> separate_cores() {
  const auto ours = static_cast<unsigned>(std::max(sched_getcpu(), 0));
  cpu_set_t set{};
  sched_getaffinity(0, sizeof set, &set);
  std::vector<unsigned> allowed{ours};
  for (unsigned step = 1; step < CPU_SETSIZE; ++step) {
    const unsigned core = (ours + step) % CPU_SETSIZE;
    if (CPU_ISSET(core, &set)) allowed.push_back(core);
  }
  return separate_cores_among(allowed, "/");
}

struct CoreHold::Cores {
  cpu_set_t allowed{};
  cpu_set_t held{};
};

CoreHold::CoreHold(unsigned core) : cores_(std::make_unique<Cores>()) {
  if (sched_getaffinity(0, sizeof(cpu_set_t), &cores_->allowed) != 0) return;
  CPU_SET(core, &cores_->held);
  sched_setaffinity(0, sizeof(cpu_set_t), &cores_->held);
}

CoreHold::~CoreHold() { sched_setaffinity(0, sizeof(cpu_set_t), &cores_->allowed); }

void CoreHold::add(const Process& child) const {
  sched_setaffinity(static_cast<pid_t>(child.handle()), sizeof(cpu_set_t), &cores_->held);
}

}  // namespace bench
