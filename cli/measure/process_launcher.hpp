#pragma once

#include <memory>

#include "measure/launcher.hpp"
#include "platform/core.hpp"

namespace bench {

// Starts real workers. Their waits throw Interrupted.
class ProcessLauncher final : public Launcher {
 public:
  explicit ProcessLauncher(Duration timeout) : timeout_(timeout) {}

  std::unique_ptr<Worker> start(const PluginFile& plugin) override;
  Duration now() override;
  Duration clock_error(Clock clock) override;

 private:
  Duration timeout_;
  std::weak_ptr<CoreHold> core_;  // held for as long as a worker is on it
};

}  // namespace bench
