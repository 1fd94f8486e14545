#include "worker/findings.hpp"

#include <bench/plugin.h>

#include "platform/library.hpp"
#include "platform/usage.hpp"

namespace bench {
namespace {

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

void Findings::set_counter(std::uint32_t thread, const char* name, double value,
                           std::uint32_t flags) {
  if ((flags & ~(BENCH_COUNTER_RATE | BENCH_COUNTER_PER_ITERATION | BENCH_COUNTER_INVERT)) != 0) {
    return end(false, "set a counter with an unknown flag; correct it, or upgrade bench");
  }
  const std::lock_guard lock(mutex_);
  entry_counters_[text_or_empty(name)][thread] = {value, flags};
}

void Findings::set_label(const char* text) {
  const std::lock_guard lock(mutex_);
  closing_.label = text_or_empty(text);
}

void Findings::end(bool skipped, const char* message) {
  const std::lock_guard lock(mutex_);
  if (!ended_.exchange(true)) ending_ = {skipped, text_or_empty(message)};
}

void Findings::end_by_meter(const char* message) {
  const std::lock_guard lock(mutex_);
  if (!ended_.exchange(true)) ending_ = {.message = message, .is_meters = true};
}

void Findings::close_entry(std::uint64_t iterations) {
  const double before = iterations_;
  iterations_ += static_cast<double>(iterations);
  for (const auto& [name, by_thread] : entry_counters_) {
    Counter sum;
    for (const auto& [thread, part] : by_thread) sum = {sum.value + part.value, part.flags};
    Counter& counter = closing_.counters[name];
    if ((sum.flags & (BENCH_COUNTER_RATE | BENCH_COUNTER_PER_ITERATION)) != 0) {
      sum.value = (counter.value * before + sum.value) / iterations_;
    }
    counter = sum;
  }
  entry_counters_.clear();
}

Message Findings::message() const {
  if (ended_) return ending_;
  Closing closing = closing_;
  closing.peak_memory_bytes = peak_memory_bytes();
  closing.libraries = loaded_libraries();
  return closing;
}

}  // namespace bench
