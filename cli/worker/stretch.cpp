#include "worker/stretch.hpp"

#include <algorithm>

namespace bench {
namespace {

using namespace std::chrono_literals;

std::optional<std::uint64_t> growth(std::optional<std::uint64_t> from,
                                    std::optional<std::uint64_t> to) {
  return from && to ? std::optional(*to - *from) : std::nullopt;
}

// The system counts a yield as a preemption, but lets a thread that it preempts run far longer.
bool has_yielded(const Stretch& stretch, Duration running) {
  const auto switches = growth(stretch.before.preemptions, stretch.after.preemptions).value_or(0);
  return switches > 2 + static_cast<std::uint64_t>(running / 200us);
}

}  // namespace

void Stretch::add(const Stopwatch& watch, std::ptrdiff_t threads) {
  started = std::min(started, watch.started);
  stopped = std::max(stopped, watch.stopped);
  paused_wall += watch.paused_wall / threads;
  paused_cpu += watch.paused_cpu / threads;
  manual += watch.manual / threads;
  has_paused = has_paused || watch.has_paused;
}

void add_stretch(Timing& timing, const Stretch& stretch, const Order& order) {
  const Duration span = stretch.stopped - stretch.started;
  timing.wall += timing.is_manual ? round<Duration>(stretch.manual) : span - stretch.paused_wall;

  // On a clock that moves in ticks, a short stretch would read as nothing, or as a whole tick.
  const bool is_fine = cpu_clock_is_fine();
  const bool is_resolved = is_fine || (order.cpu_step > 100us && span > 20 * order.cpu_step);
  if (order.needs_cpu_time || (!stretch.has_paused && is_resolved)) {
    timing.cpu = timing.cpu.value_or(0s) + std::max<Duration>(stretch.cpu - stretch.paused_cpu, 0s);
  }

  const auto waits = growth(stretch.before.waits, stretch.after.waits);
  const auto faults = growth(stretch.before.page_faults, stretch.after.page_faults);
  if (waits) timing.waits = timing.waits.value_or(0) + *waits;
  if (faults) timing.page_faults = timing.page_faults.value_or(0) + *faults;

  const Duration off_core = is_fine ? std::max<Duration>(span - stretch.cpu, 0s) : span;
  const bool is_alone = !has_shared_work() && !has_yielded(stretch, is_fine ? stretch.cpu : span);
  const bool slept = waits.value_or(0) != 0;
  // Any code sleeps for a moment now and then, as on a page fault.
  if (!is_alone || (slept && off_core > span / 100)) timing.only_computed = false;
  if (is_alone && !slept && is_fine && !stretch.has_paused) timing.displaced += off_core;
}

}  // namespace bench
