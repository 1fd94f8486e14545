#include "platform/interrupt.hpp"

#include <atomic>

#include "platform/api_win32.hpp"

namespace bench {
namespace {

std::atomic<bool> interrupted = false;
HANDLE main_thread = nullptr;

// Runs on a thread of its own.
BOOL WINAPI note_interrupt(DWORD event) {
  if (interrupted.exchange(true)) return FALSE;  // a second one ends even what never asks
  CancelSynchronousIo(main_thread);              // a read of the standard input must end
  // When the console closes, a return from here would end the program before it has cleaned up.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void catch_interrupts() {
  main_thread = OpenThread(THREAD_TERMINATE, FALSE, GetCurrentThreadId());
  SetConsoleCtrlHandler(note_interrupt, TRUE);
}

void throw_if_interrupted() {
  if (interrupted) throw Interrupted{};
}

}  // namespace bench
