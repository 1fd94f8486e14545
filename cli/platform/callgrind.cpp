#include "platform/callgrind.hpp"

#if __has_include(<valgrind/callgrind.h>) && !defined(_WIN32)
#include <unistd.h>
#include <valgrind/callgrind.h>
#endif

namespace bench::callgrind {

#ifdef CALLGRIND_DUMP_STATS
bool can_be_asked() { return true; }
bool is_running() { return RUNNING_ON_VALGRIND != 0; }
void count_from_zero() {
  CALLGRIND_START_INSTRUMENTATION;
  CALLGRIND_ZERO_STATS;
}
void toggle_counting_on_this_thread() { CALLGRIND_TOGGLE_COLLECT; }
std::string dump() {
  static int dumps = 0;
  CALLGRIND_DUMP_STATS;
  return std::to_string(getpid()) + "." + std::to_string(++dumps);
}
#else
bool can_be_asked() { return false; }
bool is_running() { return false; }
void count_from_zero() {}
void toggle_counting_on_this_thread() {}
std::string dump() { return ""; }
#endif

}  // namespace bench::callgrind
