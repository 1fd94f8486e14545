#include "platform/core.hpp"

#include <array>
#include <bit>
#include <span>

#include "platform/api_win32.hpp"

namespace bench {

// All are in our processor group. Kinds of core and quotas are not looked at.
std::vector<unsigned> separate_cores() {
  GROUP_AFFINITY group{};
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetThreadGroupAffinity(GetCurrentThread(), &group);
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  if (allowed == 0) allowed = group.Mask;  // its threads are in several groups

  std::array<SYSTEM_LOGICAL_PROCESSOR_INFORMATION, 1024> parts;
  DWORD bytes = sizeof parts;
  if (!GetLogicalProcessorInformation(parts.data(), &bytes)) bytes = 0;
  std::vector<unsigned> cores{GetCurrentProcessorNumber()};
  for (const auto& part : std::span(parts).first(bytes / sizeof parts[0])) {
    const DWORD_PTR usable = part.ProcessorMask & allowed;
    if (part.Relationship == RelationProcessorCore && usable != 0 &&
        (part.ProcessorMask >> cores[0] & 1) == 0) {
      cores.push_back(static_cast<unsigned>(std::countr_zero(usable)));
    }
  }
  return cores;
}

struct CoreHold::Cores {
  DWORD_PTR allowed = 0;
  DWORD_PTR held = 0;
};

CoreHold::CoreHold(unsigned core) : cores_(std::make_unique<Cores>()) {
  cores_->held = DWORD_PTR{1} << core;
  cores_->allowed = SetThreadAffinityMask(GetCurrentThread(), cores_->held);
}

CoreHold::~CoreHold() { SetThreadAffinityMask(GetCurrentThread(), cores_->allowed); }

void CoreHold::add(const Process& child) const {
  SetProcessAffinityMask(reinterpret_cast<HANDLE>(child.handle()), cores_->held);
}

}  // namespace bench
