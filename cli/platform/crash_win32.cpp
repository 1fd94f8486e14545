#include "platform/crash_win32.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace bench {
namespace {

constexpr DWORD aborted = 0x40000015;

constexpr auto crash_names = std::to_array<std::pair<DWORD, std::string_view>>({
    {EXCEPTION_ACCESS_VIOLATION, "EXCEPTION_ACCESS_VIOLATION (Invalid memory access)"},
    {EXCEPTION_STACK_OVERFLOW, "EXCEPTION_STACK_OVERFLOW (Stack overflow)"},
    {EXCEPTION_INT_DIVIDE_BY_ZERO, "EXCEPTION_INT_DIVIDE_BY_ZERO (Division by zero)"},
    {EXCEPTION_INT_OVERFLOW, "EXCEPTION_INT_OVERFLOW (Integer overflow)"},
    {EXCEPTION_ILLEGAL_INSTRUCTION, "EXCEPTION_ILLEGAL_INSTRUCTION (Illegal instruction)"},
    {EXCEPTION_PRIV_INSTRUCTION, "EXCEPTION_PRIV_INSTRUCTION (Privileged instruction)"},
    {EXCEPTION_IN_PAGE_ERROR, "EXCEPTION_IN_PAGE_ERROR (A mapped file could not be read)"},
    {EXCEPTION_BREAKPOINT, "EXCEPTION_BREAKPOINT (Breakpoint)"},
    {STATUS_NO_MEMORY, "STATUS_NO_MEMORY (Out of memory)"},
    {0xC0000374, "STATUS_HEAP_CORRUPTION (Damaged heap)"},
    {0xC0000409, "STATUS_STACK_BUFFER_OVERRUN (Aborted, or a failed safety check)"},
    {0xE06D7363, "an uncaught C++ exception"},
    {0x80000100, "a call to an undefined symbol, which Wine let through on loading"},
    {aborted, "STATUS_FATAL_APP_EXIT (Aborted)"},
});

bool is_fault(DWORD code) { return code >> 16 == 0xC000; }

void end_with(DWORD code) { TerminateProcess(GetCurrentProcess(), code); }

// The loader swallows the exceptions of a DLL's initialisers and finalisers. These see them first.
DWORD last_fault = 0;

LONG WINAPI note_fault(EXCEPTION_POINTERS* exception) {
  const DWORD code = exception->ExceptionRecord->ExceptionCode;
  if (is_fault(code)) last_fault = code;
  return EXCEPTION_CONTINUE_SEARCH;
}

LONG WINAPI end_on_fault(EXCEPTION_POINTERS* exception) {
  const DWORD code = exception->ExceptionRecord->ExceptionCode;
  if (is_fault(code)) end_with(code);
  return EXCEPTION_CONTINUE_SEARCH;
}

// Handling an overflow takes some stack. Wine honours the guarantee only if a guard page lies in
// it.
void reserve_stack_for_overflow() {
  constexpr ULONG bytes = 128 * 1024;
  ULONG guarantee = bytes;
  SetThreadStackGuarantee(&guarantee);
  ULONG_PTR low = 0;
  ULONG_PTR high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  DWORD before = 0;
  VirtualProtect(reinterpret_cast<void*>(low + bytes / 2), 1, PAGE_READWRITE | PAGE_GUARD, &before);
}

}  // namespace

std::string crash_name(DWORD exit_code) {
  const auto* const known =
      std::ranges::find(crash_names, exit_code, &decltype(crash_names)::value_type::first);
  if (known != crash_names.end()) return std::string(known->second);
  return is_fault(exit_code) ? fmt::format("exception 0x{:X}", exit_code) : "";
}

void expose_crashes() {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* exception) -> LONG {  // before any debugger
    end_with(exception->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
  });
  reserve_stack_for_overflow();
  _set_error_mode(_OUT_TO_STDERR);
  std::signal(SIGABRT, [](int) { end_with(aborted); });  // or it would pass for exit(3)
  std::atexit([] { AddVectoredExceptionHandler(0, end_on_fault); });
}

HMODULE load_or_crash(const wchar_t* path) {
  void* const handler = AddVectoredExceptionHandler(0, note_fault);
  auto* const module = LoadLibraryExW(path, nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  const DWORD error = GetLastError();
  RemoveVectoredExceptionHandler(handler);
  if (module == nullptr && last_fault != 0) end_with(last_fault);
  SetLastError(error);
  return module;
}

}  // namespace bench
