#pragma once

#include <sys/wait.h>

#include <cstring>
#include <string>

#include "platform/process.hpp"

namespace bench {

inline Exit exit_of(const siginfo_t& info) {
  if (info.si_code == CLD_EXITED) return {info.si_status, ""};
  const int signal = info.si_status;
  const char* name = sigabbrev_np(signal);
  const char* meaning =
      signal == SIGKILL ? "Killed, perhaps for lack of memory" : strsignal(signal);
  return {128 + signal, std::string("SIG") + (name != nullptr ? name : "") + " (" + meaning + ")"};
}

}  // namespace bench
