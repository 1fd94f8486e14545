#include "platform/sampler.hpp"

#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <ctime>
#include <random>
#include <span>
#include <thread>

#include "error.hpp"
#include "platform/usage.hpp"

// The linker's names for the ends of this program's code.
extern "C" const char __executable_start, etext;  // NOLINT(bugprone-reserved-identifier)

namespace bench::sampler {
namespace {

using std::chrono::steady_clock;

// An interrupt takes about a tenth of this on a virtual machine.
constexpr std::chrono::nanoseconds mean_gap = std::chrono::microseconds(150);

struct Note {
  std::array<std::uintptr_t, 48> addresses;
  std::size_t depth;
  bool is_in_kernel;
  double weight;
};

// The handler may not allocate. Pages of this that are never written cost nothing.
std::array<Note, 1 << 15> notes;
std::atomic<std::size_t> notes_made = 0;
std::atomic<bool> is_started = false;
std::atomic<bool> is_taking_notes = false;
std::atomic<int> running_handlers = 0;

Timer timer_in_use;
timer_t wall_timer;
steady_clock::time_point due;
std::chrono::nanoseconds due_on_cpu_clock;
std::minstd_rand gaps;

struct Interruption {
  std::uintptr_t address = 0;
  bool follows_system_call = false;
};

Interruption interruption_in([[maybe_unused]] const mcontext_t& registers) {
#if defined(__x86_64__)
  // The instruction leaves its return address in rcx.
  const auto address = registers.gregs[REG_RIP];
  return {static_cast<std::uintptr_t>(address), registers.gregs[REG_RCX] == address};
#elif defined(__aarch64__)
  constexpr std::uint32_t svc = 0xd4000001;
  const bool can_look_back = registers.pc % 4096 != 0;
  return {registers.pc,
          can_look_back && reinterpret_cast<const std::uint32_t*>(registers.pc)[-1] == svc};
#else
  return {};
#endif
}

bool is_ours(std::uintptr_t address) {
  return address >= reinterpret_cast<std::uintptr_t>(&__executable_start) &&
         address < reinterpret_cast<std::uintptr_t>(&etext);
}

// The frames of the handler come first. The note already holds the interrupted one.
void add_callers(Note& note) {
  struct Walk {
    Note& note;
    bool is_past_handler = false;
  } walk{note};
  const auto step = [](_Unwind_Context* frame, void* state) {
    auto& [taken, is_past_handler] = *static_cast<Walk*>(state);
    const std::uintptr_t address = _Unwind_GetIP(frame);
    if (!is_past_handler) {
      is_past_handler = address == taken.addresses[0];
      return _URC_NO_REASON;
    }
    if (address == 0 || is_ours(address)) return _URC_END_OF_STACK;
    taken.addresses[taken.depth++] = address - 1;  // within the call
    return taken.depth < taken.addresses.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  if (!is_ours(note.addresses[0])) _Unwind_Backtrace(step, &walk);
}

// The gaps are drawn, so that they keep step with no loop. Each begins when the handler ends.
void arm_wall_timer() {
  const auto gap = mean_gap / 5 + mean_gap * 8 / 5 * gaps() / std::minstd_rand::max();
  due = steady_clock::now() + gap;
  due_on_cpu_clock = cpu_time() + gap;
  const itimerspec once{{}, {0, static_cast<long>(gap.count())}};
  timer_settime(wall_timer, 0, &once, nullptr);
}

// In gaps. Time in which another program had the core is not the test's.
double lateness() {
  const std::chrono::duration<double> late =
      std::min<std::chrono::nanoseconds>(steady_clock::now() - due, cpu_time() - due_on_cpu_clock);
  return std::max(late / mean_gap, 0.0);
}

void arm_cpu_timer(long microseconds) {
  const itimerval repeating{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_PROF, &repeating, nullptr);
}

void take_note(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const int saved_errno = errno;
  ++running_handlers;
  const bool is_wall = timer_in_use == Timer::wall;
  if (const std::size_t index = is_taking_notes ? notes_made++ : notes.size();
      index < notes.size()) {
    const auto [address, is_in_kernel] =
        interruption_in(static_cast<ucontext_t*>(context)->uc_mcontext);
    const double late = is_wall && is_in_kernel ? lateness() : 0;
    add_callers(notes[index] = {{address}, 1, is_in_kernel, 1 + late});
  }
  if (is_wall && is_started) arm_wall_timer();
  --running_handlers;
  errno = saved_errno;
}

void install_handler() {
  Note trial{{}, 1};
  add_callers(trial);  // the unwinder sets itself up, which it may not do in a handler
  gaps.seed(static_cast<unsigned>(getpid()));
  struct sigaction action {};
  action.sa_sigaction = take_note;
  action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;  // Go's stacks are too small for it
  sigaction(SIGPROF, &action, nullptr);
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGPROF;
  event._sigev_un._tid = gettid();
  if (timer_create(CLOCK_MONOTONIC, &event, &wall_timer) != 0) {
    throw Error(std::string("no timer can be made: ") + std::strerror(errno));
  }
}

}  // namespace

void require_support() {
#if !defined(__x86_64__) && !defined(__aarch64__)
  throw Error("bench can sample a test only on x86-64 and arm64");
#endif
}

void start(Timer timer) {
  [[maybe_unused]] static const bool is_installed = (install_handler(), true);
  timer_in_use = timer;
  notes_made = 0;
  is_started = true;
  timer == Timer::wall ? arm_wall_timer() : arm_cpu_timer(1000);
}

void set_noting(bool is_noting) { is_taking_notes = is_noting; }

std::vector<Stack> stop() {
  is_started = is_taking_notes = false;
  const itimerspec never{};
  timer_settime(wall_timer, 0, &never, nullptr);
  arm_cpu_timer(0);
  while (running_handlers != 0) std::this_thread::yield();

  std::vector<Stack> stacks;
  for (const Note& note : std::span(notes).first(std::min<std::size_t>(notes_made, notes.size()))) {
    stacks.push_back({{note.addresses.begin(), note.addresses.begin() + note.depth},
                      note.is_in_kernel,
                      note.weight});
  }
  return stacks;
}

}  // namespace bench::sampler
