#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <string_view>

#include "measure/measurement.hpp"

namespace bench {

struct Progress {
  std::string_view test;  // the one that is next
  std::size_t done = 0;
  std::size_t total = 0;
  Duration remaining{};  // an estimate
};

// Shares out the time. `show` is called only between measurements. Throws Interrupted.
void measure_suite(std::deque<Measurement>& suite, const Settings& settings, Launcher& launcher,
                   const std::function<void(const Progress&)>& show);

}  // namespace bench
