#include "platform/usage.hpp"

#include <atomic>

#include "error.hpp"
#include "platform/api_win32.hpp"

// It needs <windows.h> first.
#include <psapi.h>

namespace bench {
namespace {

std::atomic<bool> thread_started = false;
HANDLE family = nullptr;  // a job that holds this process, and so counts its descendants

void NTAPI note_thread(void* /*module*/, DWORD reason, void* /*reserved*/) {
  if (reason == DLL_THREAD_ATTACH) thread_started = true;
}

// The loader calls what is in this section on every new thread, however short its life.
[[gnu::used, gnu::section(".CRT$XLB")]] const PIMAGE_TLS_CALLBACK thread_callback = note_thread;

// True also where that cannot be known.
bool child_started() {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
  if (family != nullptr) {
    QueryInformationJobObject(family, JobObjectBasicAccountingInformation, &counts, sizeof counts,
                              nullptr);
  }
  return counts.TotalProcesses != 1;
}

PROCESS_MEMORY_COUNTERS memory_counters() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

// Every process has faulted and used memory, so 0 means that the system does not count it.
std::optional<std::uint64_t> if_counted(std::uint64_t count) {
  return count != 0 ? std::optional(count) : std::nullopt;
}

std::chrono::nanoseconds duration_of(FILETIME time) {
  return std::chrono::nanoseconds(100) *
         (std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
}

}  // namespace

void watch_for_shared_work() {
  family = CreateJobObjectW(nullptr, nullptr);
  AssignProcessToJobObject(family, GetCurrentProcess());
}

std::chrono::nanoseconds cpu_time() {
  FILETIME created{};
  FILETIME exited{};
  FILETIME kernel{};
  FILETIME user{};
  if (!GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user)) {
    throw Error("cannot read the CPU clock: " + error_text());
  }
  return duration_of(kernel) + duration_of(user);
}

Usage usage() { return {.page_faults = if_counted(memory_counters().PageFaultCount)}; }

bool has_shared_work() { return thread_started || child_started(); }

std::optional<std::uint64_t> peak_memory_bytes() {
  return if_counted(memory_counters().PeakWorkingSetSize);
}

}  // namespace bench
