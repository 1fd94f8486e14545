#include "platform/api_win32.hpp"

#include <array>

namespace bench {

std::string error_text(DWORD code) {
  std::array<wchar_t, 1024> buffer{};
  constexpr DWORD one_line = FORMAT_MESSAGE_MAX_WIDTH_MASK;
  FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | one_line, nullptr,
                 code, 0, buffer.data(), static_cast<DWORD>(buffer.size()), nullptr);
  std::string text = narrow(buffer.data());
  text.erase(text.find_last_not_of(". \r\n") + 1);
  return text + " (error " + std::to_string(code) + ")";
}

std::filesystem::path file_of(HMODULE module) {
  std::array<wchar_t, longest_path> name;
  return std::wstring(name.data(), GetModuleFileNameW(module, name.data(), longest_path));
}

}  // namespace bench
