#include "platform/core.hpp"

#include "platform/api_win32.hpp"

namespace bench {

struct CoreHold::Cores {
  DWORD_PTR allowed = 0;
  DWORD_PTR held = 0;
};

CoreHold::CoreHold() : cores_(std::make_unique<Cores>()) {
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &cores_->allowed, &all);
  if (cores_->allowed == 0) return;  // its threads are in several processor groups
  cores_->held = DWORD_PTR{1} << GetCurrentProcessorNumber();
  SetProcessAffinityMask(GetCurrentProcess(), cores_->held);
}

CoreHold::~CoreHold() { SetProcessAffinityMask(GetCurrentProcess(), cores_->allowed); }

void CoreHold::add(const Process& child) const {
  SetProcessAffinityMask(reinterpret_cast<HANDLE>(child.handle()), cores_->held);
}

}  // namespace bench
