#pragma once

#include <windows.h>

#include <boost/nowide/convert.hpp>
#include <filesystem>
#include <memory>
#include <string>

// What the win32 files share. Text is UTF-16 only on its way to or from the system.
namespace bench {

using boost::nowide::narrow;
using boost::nowide::widen;

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline constexpr DWORD longest_path = 32768;

// Holds the number of the handle that a child finds as Channel::inherited().
inline constexpr const char* channel_variable = "BENCH_CHANNEL";

// The system's words for an error code, to go inside a sentence.
std::string error_text(DWORD code = GetLastError());

// Of this program, for null.
std::filesystem::path file_of(HMODULE module);

// From now on, a new thread or child process shows in `has_shared_work`.
void watch_for_shared_work();

}  // namespace bench
