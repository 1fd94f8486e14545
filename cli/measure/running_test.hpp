#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "measure/launcher.hpp"

namespace bench {

// Thrown when a test fails or skips.
struct TestEnded {
  const Test* test;
  Ended how;
};

// One test in a fresh worker. Everything here throws TestEnded.
class RunningTest {
 public:
  // The order need not name the plugin or the test.
  RunningTest(Launcher& launcher, const Test& test, Order order, const Placement& placement = {});

  const Ready& facts() const { return ready_; }

  Timing call(std::uint64_t iterations);

  // Lets the test tear down, and the worker exit.
  Closing finish();

 private:
  template <class Expected>
  Expected receive(std::string_view when = "");

  const Test* test_;
  std::unique_ptr<Worker> worker_;
  Ready ready_;
};

// In nanoseconds, without the time in which the system ran something else instead. A test's manual
// time stands for both clocks.
double time_on(Clock clock, const Timing& timing);

// How long a call kept the test busy, pauses included.
double busy_time(const Timing& timing);

inline Warning unoptimised_build() {
  return {std::string(warning_code::unoptimised),
          "it was built without optimisation; use -O2, or `bench build`"};
}

// The names of a plugin's tests. Fills in what else is learnt by loading it. Throws Error.
std::vector<std::string> list_tests(Launcher& launcher, PluginFile& plugin);

}  // namespace bench
