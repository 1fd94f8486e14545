#include "platform/core.hpp"

#include <sched.h>

namespace bench {

struct CoreHold::Cores {
  cpu_set_t allowed{};
  cpu_set_t held{};
};

CoreHold::CoreHold() : cores_(std::make_unique<Cores>()) {
  const int core = sched_getcpu();
  if (core < 0 || sched_getaffinity(0, sizeof(cpu_set_t), &cores_->allowed) != 0) return;
  CPU_SET(static_cast<unsigned>(core), &cores_->held);
  sched_setaffinity(0, sizeof(cpu_set_t), &cores_->held);
}

CoreHold::~CoreHold() { sched_setaffinity(0, sizeof(cpu_set_t), &cores_->allowed); }

void CoreHold::add(const Process& child) const {
  sched_setaffinity(static_cast<pid_t>(child.handle()), sizeof(cpu_set_t), &cores_->held);
}

}  // namespace bench
