#include "platform/events.hpp"

#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <string>
#include <tuple>

#include "error.hpp"

namespace bench {
namespace {

perf_event_attr attributes_of(Event event) {
  // In the order of Event.
  constexpr auto codes = std::to_array<std::pair<std::uint32_t, std::uint32_t>>({
      {PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
      {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
      {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
      {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
      {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK},
  });
  perf_event_attr attributes{};
  attributes.size = sizeof attributes;
  std::tie(attributes.type, attributes.config) = codes.at(static_cast<std::size_t>(event));
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  attributes.disabled = 1;
  attributes.inherit = 1;
  attributes.exclude_kernel = 1;
  attributes.exclude_hv = 1;
  return attributes;
}

std::string why_no_counter(int error) {
  if (error == ENOENT || error == ENODEV || error == EOPNOTSUPP) {
    return "this machine has none, as is usual for a virtual one";
  }
  if (error == EACCES || error == EPERM) {
    return "the system forbids them (kernel.perf_event_paranoid is above 2, or a container blocks "
           "perf_event_open)";
  }
  return std::string("perf_event_open failed: ") + std::strerror(error);
}

}  // namespace

EventCounter::EventCounter(Event event) {
  perf_event_attr attributes = attributes_of(event);
  // Listed first: a thread that starts later inherits a counter, and must not get a second.
  const std::vector<std::filesystem::path> threads(
      std::filesystem::directory_iterator("/proc/self/task"), {});
  for (const auto& thread : threads) {
    const auto number = syscall(SYS_perf_event_open, &attributes, std::stoi(thread.filename()), -1,
                                -1, PERF_FLAG_FD_CLOEXEC);
    if (number >= 0) {
      handles_.emplace_back(static_cast<int>(number));
    } else if (errno != ESRCH) {  // unless the thread has ended
      throw Error(why_no_counter(errno));
    }
  }
}

EventCounter::Handle::~Handle() {
  if (number_ >= 0) close(number_);
}

void EventCounter::set_counting(bool is_on) const {
  for (const Handle& handle : handles_) {
    ioctl(handle.number(), is_on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
  }
}

std::uint64_t EventCounter::total() const {
  std::uint64_t sum = 0;
  for (const Handle& handle : handles_) {
    struct {
      std::uint64_t count, enabled_ns, running_ns;
    } reading{};
    if (read(handle.number(), &reading, sizeof reading) != sizeof reading ||
        reading.running_ns < reading.enabled_ns) {
      throw Error("they ran only part of the time, as when a profiler is using them too");
    }
    sum += reading.count;
  }
  return sum;
}

}  // namespace bench
