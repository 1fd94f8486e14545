#pragma once

#include <memory>
#include <optional>

#include "measure/test.hpp"
#include "protocol/messages.hpp"
#include "results/result.hpp"

namespace bench {

// The parent's view of a worker. A crash, an exit or a timeout arrives as the message Ended.
class Worker {
 public:
  virtual ~Worker() = default;

  virtual void send(Message message) = 0;
  virtual Message receive() = 0;

  // After its last message: waits for it to unload the plugin and exit.
  virtual std::optional<Ended> await_exit() = 0;
};

struct Placement {
  // It only computes, so it may be held on the launcher's core and started by a short cut.
  bool is_confined = false;
  Duration longest_call{};  // as far as we chose it; this much is not held against the timeout
  std::vector<std::string> runner;  // a command to start it under, such as Valgrind
};

// Everything that measuring needs from outside, for one thread. Tests put a simulation here.
class Launcher {
 public:
  virtual ~Launcher() = default;

  virtual std::unique_ptr<Worker> start(const PluginFile& plugin, const Placement& placement) = 0;
  virtual Duration now() = 0;

  // What reading a clock can add to one timing, or take from it.
  virtual Duration clock_error(Clock clock) = 0;
};

}  // namespace bench
