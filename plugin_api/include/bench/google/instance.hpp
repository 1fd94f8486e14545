// One test of a Google Benchmark family: its name, and how the host enters it.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <string>
#include <thread>

#include "family.hpp"

namespace benchmark::internal {

inline std::string seconds_text(double seconds) {
  char text[32];
  std::snprintf(text, sizeof text, "%.3f", seconds);
  return text;
}

// The name that the original gives. `threads` is 0 where the family names no count.
inline std::string instance_name(const Settings& family, const Arguments& row,
                                 std::int64_t threads) {
  std::string name = family.name;
  for (std::size_t i = 0; i < row.size(); ++i) {
    name += '/';
    if (i < family.argument_names.size() && !family.argument_names[i].empty()) {
      name += family.argument_names[i];
      name += ':';
    }
    name += std::to_string(row[i]);
  }
  if (family.min_time != 0) name += "/min_time:" + seconds_text(family.min_time);
  if (family.min_warmup_time != 0) {
    name += "/min_warmup_time:" + seconds_text(family.min_warmup_time);
  }
  if (family.iterations != 0) name += "/iterations:" + std::to_string(family.iterations);
  if (family.repetitions != 0) name += "/repeats:" + std::to_string(family.repetitions);
  if (family.process_time) name += "/process_time";
  if (family.manual_time) name += "/manual_time";
  if (family.real_time && !family.manual_time) name += "/real_time";
  if (threads != 0) name += "/threads:" + std::to_string(threads);
  return name;
}

// Waits for all the test's threads. A worker runs one test, so one tally serves.
inline void meet(const benchplugin_run& run) {
  static std::atomic<std::uint64_t> arrivals{0};
  const std::uint64_t round = arrivals++ / run.thread_count;
  while (arrivals / run.thread_count == round) std::this_thread::yield();
}

struct Instance {
  Benchmark* family;
  const Arguments* row;

  // The `function` of a benchplugin_test whose `data` is an Instance.
  static void enter(const benchplugin_run* run, void* data) {
    using benchplugin::guarded;
    const Instance& self = *static_cast<const Instance*>(data);
    const Settings& settings = self.family->bench_settings();
    State state(*run, settings.name, *self.row, settings.manual_time);

    // Setup and Teardown are called once, while no thread is inside the test.
    if (settings.setup) {
      if (run->thread_index == 0) guarded(*run, [&] { settings.setup(state); });
      meet(*run);
    }
    guarded(*run, [&] { self.family->Run(state); });
    for (const auto& [name, counter] : state.counters) {
      send_counter(*run, name, counter, static_cast<std::uint64_t>(state.iterations()));
    }
    if (settings.teardown) {
      // A thread that left early must not wait here while the others wait for it in the host.
      if (!state.bench_loop().finished()) {
        benchplugin_fail(run,
                         "returned before its loop had ended; let the loop run, or skip the test");
        benchplugin_next(run);
      }
      meet(*run);
      if (run->thread_index == 0) guarded(*run, [&] { settings.teardown(state); });
    }
  }
};

}  // namespace benchmark::internal
