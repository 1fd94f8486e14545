#include "platform/machine.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <string>

#include "platform/api_win32.hpp"
#include "platform/system.hpp"

namespace bench {
namespace {

std::string registry_text(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> text{};
  DWORD bytes = sizeof text;
  RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
  return boost::trim_copy(narrow(text.data()));
}

}  // namespace

// Not "virtualisation": Windows runs above a hypervisor on most real machines too.
Facts describe_machine() {
  const bool wine = GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version") != nullptr;
  Facts machine;
  machine["os"] = fmt::format(
      "Windows build {}{}",
      registry_text(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuildNumber"),
      wine ? " (Wine)" : "");
  machine["architecture"] = std::string(own_architecture);
  machine["cpu"] =
      registry_text(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString");
  machine["cores"] = static_cast<double>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
  return machine;
}

}  // namespace bench
