#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "measure/launcher.hpp"
#include "platform/core.hpp"

namespace bench {

struct WorkerProcess;

// Starts real workers. Their waits throw Interrupted.
class ProcessLauncher final : public Launcher {
 public:
  explicit ProcessLauncher(Duration timeout, unsigned core = 0);
  ~ProcessLauncher() override;

  std::unique_ptr<Worker> start(const PluginFile& plugin, const Placement& placement) override;
  Duration now() override;
  Duration clock_error(Clock clock) override;

 private:
  std::unique_ptr<WorkerProcess> host_for(const PluginFile& plugin,
                                          const std::vector<std::string>& runner);

  Duration timeout_;
  unsigned core_;
  std::optional<CoreHold> hold_;  // from a confined worker's start to that of a free one
  std::vector<std::unique_ptr<WorkerProcess>> idle_hosts_;
};

// A launcher for each core that can measure beside the others, up to `most`.
class Launchers {
 public:
  Launchers(Duration timeout, std::size_t most);
  std::span<Launcher* const> all() const { return all_; }

 private:
  std::deque<ProcessLauncher> owned_;
  std::vector<Launcher*> all_;
};

}  // namespace bench
