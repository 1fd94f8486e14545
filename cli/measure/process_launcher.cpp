#include "measure/process_launcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "compile/words.hpp"
#include "platform/interrupt.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "platform/usage.hpp"
#include "worker/connection.hpp"
#include "worker/wire.hpp"
#include "worker/worker.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

std::string cause_of(const Exit& exit) {
  if (!exit.crash.empty()) return "crashed with " + exit.crash;
  return fmt::format("exited with code {}", exit.code);
}

Command worker_command(const PluginFile& plugin, const Channel& channel) {
  static const std::vector<std::string> argv = [] {
    const std::string variable = "BENCH_WORKER_PREFIX";  // an emulator or a checker, say
    auto words = split_words(environment_variable(variable).value_or(""), variable);
    words.push_back(to_utf8(executable_path()));
    words.emplace_back(worker_argument);
    return words;
  }();
  Command command{argv, plugin.folder, {}, &channel};
  if (!plugin.preload.empty()) {
    const auto libraries = plugin.preload + ":" + environment_variable("LD_PRELOAD").value_or("");
    command.argv.insert(command.argv.begin(), {"env", "LD_PRELOAD=" + libraries});
  }
  return command;
}

class ProcessWorker final : public Worker {
 public:
  ProcessWorker(const PluginFile& plugin, std::pair<Channel, Channel> ends, Duration timeout,
                std::weak_ptr<CoreHold>& shared_core)
      : connection_(std::move(ends.first)),
        process_(worker_command(plugin, ends.second)),
        timeout_(timeout),
        shared_core_(shared_core) {}

  void send(Message message) override { connection_.send(std::move(message)); }

  Message receive() override {
    Duration waited{};  // counted in silences, since a clock would run on through Ctrl-Z
    try {
      for (bool has_exited = false;;) {
        auto message = connection_.receive();
        throw_if_interrupted();
        if (message) return overran(*message) ? timed_out("") : std::move(*message);
        if (connection_.closed() || (has_exited && connection_.silent())) return why_gone();
        if (connection_.silent() && (waited += Channel::patience) >= timeout_) return timed_out("");
        // A child of the plugin's may hold the channel open.
        has_exited = connection_.silent() && process_.wait(0s);
      }
    } catch (const Garbled&) {
      return Ended{.message = "wrote to a descriptor that it did not open"};
    }
  }

  std::optional<Ended> await_exit() override {
    const auto exit = process_.wait(timeout_);
    if (!exit) return timed_out(" while unloading");
    if (exit->code == 0) return std::nullopt;
    return Ended{.message = cause_of(*exit) + " while unloading", .crashed = true};
  }

  void share_core() override {
    core_ = shared_core_.lock();
    if (!core_) shared_core_ = core_ = std::make_shared<CoreHold>();
    core_->add(process_);
  }

 private:
  bool overran(const Message& message) const {
    const auto* timing = std::get_if<Timing>(&message);
    return timing != nullptr && timing->span > timeout_;
  }

  Ended why_gone() const {
    const auto exit = process_.wait(timeout_);
    if (exit && (exit->code != lost_parent_code || !exit->crash.empty())) {
      return {.message = cause_of(*exit), .crashed = true};
    }
    return {.message = "closed a descriptor that it did not open"};
  }

  Ended timed_out(std::string_view when) const {
    return {.message = fmt::format("hung{}, and was killed after {:g} s; if it needs longer, raise "
                                   "--timeout",
                                   when, std::chrono::duration<double>(timeout_).count())};
  }

  Connection connection_;
  Process process_;
  Duration timeout_;
  std::weak_ptr<CoreHold>& shared_core_;
  std::shared_ptr<CoreHold> core_;
};

}  // namespace

std::unique_ptr<Worker> ProcessLauncher::start(const PluginFile& plugin) {
  return std::make_unique<ProcessWorker>(plugin, Channel::make_pair(), timeout_, core_);
}

Duration ProcessLauncher::now() { return std::chrono::steady_clock::now().time_since_epoch(); }

Duration ProcessLauncher::clock_error(Clock clock) {
  if (clock == Clock::cpu && cpu_time_step() > 1us) return cpu_time_step();
  const auto read = [&] { return clock == Clock::cpu ? cpu_time() : now(); };
  Duration smallest_step = Duration::max();
  for (int steps = 0; steps < 16;) {
    const Duration before = read();
    const Duration step = read() - before;
    if (step == 0s) continue;
    smallest_step = std::min(smallest_step, step);
    ++steps;
  }
  return 2 * smallest_step;  // a reading at each end
}

}  // namespace bench
