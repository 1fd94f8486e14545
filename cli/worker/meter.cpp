#include "worker/meter.hpp"

#include <array>
#include <atomic>
#include <vector>

#include "error.hpp"
#include "platform/allocations.hpp"
#include "platform/library.hpp"
#include "platform/sampler.hpp"
#include "platform/system.hpp"
#include "worker/callgrind_meter.hpp"

namespace bench {
namespace {

// Its state is static, since the test's own threads may allocate after the meter is gone.
class AllocationMeter final : public Meter {
 public:
  explicit AllocationMeter(std::uint32_t threads) : threads_(threads) {}

  void start() override {
    observe_allocations(note);  // each time, since the test may have loaded a library
    allocations = bytes = 0;
    running_threads = threads_;
  }
  void stop() override { running_threads = 0; }

  void pause() override {
    is_paused = true;
    --running_threads;
  }
  void resume() override {
    is_paused = false;
    ++running_threads;
  }

  void add_to(Timing& timing) const override {
    timing.counts["allocations"] += static_cast<double>(allocations);
    timing.counts["allocated_bytes"] += static_cast<double>(bytes);
  }

 private:
  // A thread that the test started itself counts for as long as any of the host's is not paused.
  static void note(std::size_t size) {
    if (is_paused || running_threads <= 0) return;
    ++allocations;
    bytes += size;
  }

  static inline std::atomic<std::uint64_t> allocations = 0;
  static inline std::atomic<std::uint64_t> bytes = 0;
  static inline std::atomic<std::int64_t> running_threads = 0;
  static inline thread_local bool is_paused = false;
  std::uint32_t threads_;
};

class EventMeter final : public Meter {
 public:
  EventMeter(std::span<const NamedEvent> events, std::uint32_t threads) : threads_(threads) {
    for (const auto& [metric, event] : events) {
      try {
        gauges_.push_back({metric, EventCounter(event)});
      } catch (const Error&) {
        if (gauges_.empty()) throw;
      }
    }
  }

  void start() override {
    has_paused_ = false;
    for (Gauge& gauge : gauges_) gauge.before = gauge.counter.total();
    set_counting(true);
  }

  void stop() override {
    set_counting(false);
    for (Gauge& gauge : gauges_) gauge.after = gauge.counter.total();
    if (has_paused_ && threads_ > 1) throw Error("they cannot pause for one thread of several");
    if (gauges_[0].after == 0) throw Error("this machine's counters stand still");
  }

  void pause() override {
    set_counting(false);
    has_paused_ = true;
  }
  void resume() override { set_counting(true); }

  void add_to(Timing& timing) const override {
    for (const Gauge& gauge : gauges_) {
      // Some virtual machines offer a counter, and never move it.
      if (gauge.after != 0)
        timing.counts[gauge.metric] += static_cast<double>(gauge.after - gauge.before);
    }
  }

 private:
  struct Gauge {
    const char* metric;
    EventCounter counter;
    std::uint64_t before = 0;
    std::uint64_t after = 0;
  };

  void set_counting(bool is_on) const {
    for (const Gauge& gauge : gauges_) gauge.counter.set_counting(is_on);
  }

  std::vector<Gauge> gauges_;
  std::uint32_t threads_;
  std::atomic<bool> has_paused_ = false;
};

class SamplingMeter final : public Meter {
 public:
  explicit SamplingMeter(sampler::Timer timer) : timer_(timer) {}

  void start() override { sampler::start(timer_); }
  void stop() override { stacks_ = sampler::stop(); }

  void enter() override { sampler::set_noting(++timed_threads_ > 0); }
  void leave() override { sampler::set_noting(--timed_threads_ > 0); }
  void pause() override { leave(); }
  void resume() override { enter(); }

  void add_to(Timing& timing) const override {
    for (const sampler::Stack& stack : stacks_) {
      Hit& hit = timing.hits.emplace_back(Hit{{}, stack.is_in_kernel, stack.weight});
      for (const std::uintptr_t address : stack.addresses) {
        auto [file, offset] = place_of_code(address);
        hit.stack.push_back({std::move(file), offset});
      }
    }
  }

 private:
  sampler::Timer timer_;
  std::atomic<std::int64_t> timed_threads_ = 0;
  std::vector<sampler::Stack> stacks_;
};

constexpr std::array hardware_events{
    NamedEvent{"instructions", Event::instructions},
    NamedEvent{"cycles", Event::cycles},
    NamedEvent{"branch_misses", Event::branch_misses},
    NamedEvent{"cache_misses", Event::cache_misses},
};

}  // namespace

std::unique_ptr<Meter> make_event_meter(std::span<const NamedEvent> events, std::uint32_t threads) {
  return std::make_unique<EventMeter>(events, threads);
}

std::unique_ptr<Meter> make_meter(const Order& order, std::uint32_t threads) {
  switch (order.counting) {
    case Counting::allocations:
      return std::make_unique<AllocationMeter>(threads);
    case Counting::hardware_events:
      return make_event_meter(hardware_events, threads);
    case Counting::instructions:
      return make_callgrind_meter(to_path(order.dump_folder));
    case Counting::frequent_hits:
      return std::make_unique<SamplingMeter>(sampler::Timer::wall);
    case Counting::rare_hits:
      return std::make_unique<SamplingMeter>(sampler::Timer::cpu);
    case Counting::nothing:
      break;
  }
  return nullptr;
}

}  // namespace bench
