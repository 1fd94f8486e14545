#include "platform/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace bench {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = 0;  // waits must end, and not be restarted
    sigaction(signal, &action, nullptr);
  }
  // Children are not in the terminal's foreground group, and must not stop when they touch it.
  for (const int signal : {SIGPIPE, SIGXFSZ, SIGTTIN, SIGTTOU}) std::signal(signal, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // if it came to us ignored, exit codes would be lost
}

void throw_if_interrupted() {
  if (interrupted) throw Interrupted{};
}

}  // namespace bench
