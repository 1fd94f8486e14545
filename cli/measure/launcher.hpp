#pragma once

#include <memory>
#include <optional>

#include "measure/test.hpp"
#include "results/result.hpp"
#include "worker/messages.hpp"

namespace bench {

// The parent's view of a worker. A crash, an exit or a timeout arrives as the message Ended.
class Worker {
 public:
  virtual ~Worker() = default;

  virtual void send(Message message) = 0;
  virtual Message receive() = 0;

  // After its last message: waits for it to unload the plugin and exit.
  virtual std::optional<Ended> await_exit() = 0;

  // All workers that are told so take turns on one core.
  virtual void share_core() = 0;
};

// Everything that measuring needs from outside. Tests put a simulation here.
class Launcher {
 public:
  virtual ~Launcher() = default;

  virtual std::unique_ptr<Worker> start(const PluginFile& plugin) = 0;
  virtual Duration now() = 0;

  // What reading a clock can add to one timing, or take from it.
  virtual Duration clock_error(Clock clock) = 0;
};

}  // namespace bench
