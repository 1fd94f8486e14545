#include "worker/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "error.hpp"
#include "platform/usage.hpp"
#include "worker/barrier.hpp"
#include "worker/findings.hpp"
#include "worker/meter.hpp"
#include "worker/stopwatch.hpp"
#include "worker/stretch.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t max_threads = 4096;

// An entry is one call of the test's function on each of its threads. A slice is made of more than
// one stretch only where it is too long for one entry.
class Session {
 public:
  Session(const benchplugin_test& test, const Order& order, const NextCount& next_count)
      : test_(test),
        order_(order),
        next_count_(next_count),
        meter_(make_meter(order, std::max(test.threads, 1U))) {}

  Message run(std::uint64_t first_count) {
    for (due_ = first_count; due_ != 0 && !findings_.ended();) enter();
    if (is_manual() && made_ != 0 && !has_manual_time_) {
      findings_.end(false,
                    "gave no manual time; call add_time or SetIterationTime inside its loop");
    }
    return findings_.message();
  }

 private:
  // Each has its own cache lines, so that one thread's pauses do not slow the others.
  struct alignas(128) Thread {
    Session& session;
    Stopwatch watch;
    benchplugin_run run{};
    std::uint64_t made = 0;  // in this stretch, with the count that it is working on
    bool told_to_return = false;
    bool has_resumed = false;
  };

  struct Meeting {
    Session* session;
    void operator()() const noexcept {
      try {
        session->meet();
      } catch (const Error& error) {
        session->findings_.end_by_meter(error.what());
        session->stretch_ = 0;
      }
    }
  };

  static Thread& thread_of(void* context) { return *static_cast<Thread*>(context); }

  void enter() {
    const std::uint32_t count = std::max(test_.threads, 1U);
    threads_.clear();
    threads_.reserve(count);
    for (std::uint32_t index = 0; index < count; ++index) {
      threads_.push_back({*this, Stopwatch(order_.needs_cpu_time)});
      threads_.back().run = interface_for(threads_.back(), index, count);
    }
    ceiling_ =
        test_.iterations_per_entry != 0 ? test_.iterations_per_entry : std::max(due_, forecast());
    ceiling_binds_ = test_.iterations_per_entry != 0;
    made_in_entry_ = stretch_ = 0;

    barrier_.emplace(count, Meeting{this});
    {
      std::vector<std::jthread> others;
      try {
        while (others.size() + 1 < count) {
          others.emplace_back([this, index = others.size() + 1] { call_test(threads_[index]); });
        }
      } catch (const std::system_error& error) {
        const auto message = fmt::format(
            "only {} of its {} threads could start ({}); raise the limits on threads and memory, "
            "or use fewer",
            others.size() + 1, count, error.code().message());
        findings_.end(false, message.c_str());
        for (std::size_t index = others.size() + 1; index < count; ++index) {
          barrier_->arrive_and_drop();
        }
      }
      call_test(threads_[0]);
    }
    findings_.close_entry(made_in_entry_);
  }

  bool is_manual() const { return (test_.flags & BENCH_TEST_MANUAL_TIME) != 0; }

  // Of the iterations that are still to come. Where that is not known it doubles, so that setup is
  // repeated only a few times.
  std::uint64_t forecast() const {
    if (fills_its_ceiling_) return 0;
    return order_.expected_iterations > made_ ? order_.expected_iterations - made_ : 2 * made_;
  }

  void add_time(Thread& thread, double seconds) {
    if (!is_manual()) {
      findings_.end(false, "calls add_time, but is timed by the clock; use BENCH_MANUAL_TIME");
    } else if (seconds >= 0 && seconds < 1e9) {
      thread.watch.manual += std::chrono::duration<double>(seconds);
    } else {
      findings_.end(false, "gave a manual time that is no duration");
    }
  }

  // The meter leaves out the reading of the clock.
  void pause(Thread& thread) {
    if (meter_ && !thread.watch.is_paused()) meter_->pause();
    if (!thread.watch.pause() && !thread.told_to_return) {
      findings_.end(false, "paused its timing twice; resume it after each pause");
    }
  }

  void resume(Thread& thread) {
    const bool was_paused = thread.watch.is_paused();
    thread.watch.resume();
    if (meter_ && was_paused) meter_->resume();
  }

  void call_test(Thread& thread) {
    try {
      test_.function(&thread.run, test_.data);
    } catch (const std::exception& error) {
      findings_.end(false, (std::string("threw an exception: ") + error.what()).c_str());
    } catch (...) {
      findings_.end(false, "threw an exception");
    }
    if (thread.told_to_return) return;
    findings_.end(false, "returned before its loop had ended; let the loop run, or skip the test");
    barrier_->arrive_and_drop();
  }

  std::uint64_t next(Thread& thread) {
    resume(thread);
    if (thread.made != 0 && thread.made < stretch_ && !findings_.ended()) {
      const std::uint64_t count = std::min(portion_, stretch_ - thread.made);
      thread.made += count;
      return count;
    }
    if (meter_ && thread.made != 0) meter_->leave();
    thread.watch.stop();
    if (thread.told_to_return) return 0;
    barrier_->arrive_and_wait();
    const std::uint64_t count = thread.made = std::min(stretch_, portion_);
    thread.told_to_return = count == 0;
    thread.watch.start();
    if (meter_ && count != 0) meter_->enter();
    return count;
  }

  // Runs while every thread waits in `next`.
  void meet() {
    if (stretch_ != 0) stop_stretch();
    stretch_ = 0;
    if (findings_.ended()) return;
    if (due_ == 0) due_ = next_count_(std::exchange(timing_, {}));

    const std::uint64_t room = ceiling_ - std::min(made_in_entry_, ceiling_);
    if (ceiling_binds_ && due_ > room && made_in_entry_ != 0) return;
    stretch_ = ceiling_binds_ ? std::min(due_, room) : due_;
    if (stretch_ == 0) return;
    portion_ = order_.portion != 0 ? order_.portion : stretch_;
    if (threads_.size() > 1) stretch_ = std::min(stretch_, portion_);  // they meet for each count
    if (test_.iterations_per_entry != 0) stretch_ = portion_ = room;
    usage_before_ = usage();
    if (meter_) meter_->start();
    cpu_before_ = cpu_time();
  }

  void stop_stretch() {
    const Duration all_cpu = cpu_time() - cpu_before_;
    if (meter_) {
      meter_->stop();
      meter_->add_to(timing_);
    }
    Stretch stretch{.cpu = all_cpu, .before = usage_before_, .after = usage()};
    std::uint64_t made = 0;
    for (const Thread& thread : threads_) {
      stretch.add(thread.watch, std::ssize(threads_));
      made = std::max(made, thread.made);
    }

    // `next` ends a pause too, so a forgotten resume shows only as a long call that was all pause.
    const Duration span = stretch.stopped - stretch.started;
    if (!threads_[0].has_resumed && span > 100ms && span - stretch.paused_wall < 10us) {
      findings_.end(false, "paused its timing and never resumed it; resume it after each pause");
    }
    has_manual_time_ = has_manual_time_ || stretch.manual.count() > 0;
    if (timing_.iterations == 0) slice_started_ = stretch.started;
    timing_.is_manual = is_manual();
    timing_.span = stretch.stopped - slice_started_;
    add_stretch(timing_, stretch, order_);
    if (made > stretch_ && made == ceiling_) fills_its_ceiling_ = true;
    timing_.iterations += made;
    made_in_entry_ += made;
    made_ += made;
    due_ -= std::min(made, due_);
  }

  benchplugin_run interface_for(Thread& thread, std::uint32_t index, std::uint32_t count) const;

  const benchplugin_test& test_;
  const Order& order_;
  const NextCount& next_count_;
  const std::unique_ptr<Meter> meter_;
  Findings findings_;
  std::uint64_t made_ = 0;
  bool has_manual_time_ = false;
  bool fills_its_ceiling_ = false;  // in one batch, whatever the count

  // Of the entry.
  std::vector<Thread> threads_;
  std::optional<Barrier<Meeting>> barrier_;
  std::uint64_t ceiling_ = 0;
  std::atomic<bool> ceiling_binds_ = false;
  std::uint64_t made_in_entry_ = 0;

  // Of the slice.
  std::uint64_t due_ = 0;
  Stopwatch::Time slice_started_;
  Timing timing_;

  // Of the stretch.
  std::uint64_t stretch_ = 0;
  std::uint64_t portion_ = 0;  // the count that the test gets at a time
  Usage usage_before_;
  Duration cpu_before_{};
};

benchplugin_run Session::interface_for(Thread& thread, std::uint32_t index,
                                       std::uint32_t count) const {
  return {
      .size = sizeof(benchplugin_run),
      .context = &thread,
      .seed = order_.seed,
      .thread_index = index,
      .thread_count = count,
      .next = [](void* self) { return thread_of(self).session.next(thread_of(self)); },
      .ceiling =
          [](void* self) {
            thread_of(self).session.ceiling_binds_ = true;
            return thread_of(self).session.ceiling_;
          },
      .overshoot = [](void* self, std::uint64_t more) { thread_of(self).made += more; },
      .pause = [](void* self) { thread_of(self).session.pause(thread_of(self)); },
      .resume =
          [](void* self) {
            thread_of(self).session.resume(thread_of(self));
            thread_of(self).has_resumed = true;
          },
      .add_time =
          [](void* self, double seconds) {
            thread_of(self).session.add_time(thread_of(self), seconds);
          },
      .counter =
          [](void* self, const char* name, double value, std::uint32_t flags) {
            Thread& caller = thread_of(self);
            caller.session.findings_.set_counter(caller.run.thread_index, name, value, flags);
          },
      .label = [](void* self,
                  const char* text) { thread_of(self).session.findings_.set_label(text); },
      .skip = [](void* self, const char* why) { thread_of(self).session.findings_.end(true, why); },
      .fail = [](void* self,
                 const char* why) { thread_of(self).session.findings_.end(false, why); },
  };
}

}  // namespace

Message run_session(const benchplugin_test& test, const Order& order, std::uint64_t first_count,
                    const NextCount& next_count) {
  if (test.threads > max_threads) {
    throw Error("it asks for " + std::to_string(test.threads) + " threads; the limit is " +
                std::to_string(max_threads));
  }
  return Session(test, order, next_count).run(first_count);
}

}  // namespace bench
