#pragma once

#include <string>

#include "platform/api_win32.hpp"

namespace bench {

// Such as "EXCEPTION_ACCESS_VIOLATION (Invalid memory access)". Empty for an ordinary exit code.
std::string crash_name(DWORD exit_code);

// From now on, a crash ends this process at once with the exception's code, and shows no dialog.
void expose_crashes();

// LoadLibrary, except that a crash in the DLL's initialisers is a crash, and not just a failure.
HMODULE load_or_crash(const wchar_t* path);

}  // namespace bench
