#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "measure/measurement.hpp"

namespace bench {

struct Progress {
  std::string_view test;  // the one that is next
  std::size_t done = 0;
  std::size_t total = 0;
  Duration remaining{};  // an estimate
};

struct SuiteWatcher {
  std::function<void(const Progress&)> on_start = [](const Progress&) {};
  // That measurement has its results. False ends the suite.
  std::function<bool(std::size_t index)> on_results = [](std::size_t) { return true; };
};

// Runs the measurements' tasks, in the order of the suite, on a thread for each launcher. There are
// `settings.jobs` of those. Throws Interrupted.
void measure_suite(std::deque<Measurement>& suite, const Settings& settings,
                   std::span<Launcher* const> launchers, const SuiteWatcher& watcher);

}  // namespace bench
