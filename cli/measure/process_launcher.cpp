#include "measure/process_launcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "platform/fork.hpp"
#include "platform/interrupt.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "platform/usage.hpp"
#include "protocol/connection.hpp"
#include "protocol/wire.hpp"
#include "text/words.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

// A host's workers all find the C library at one address, whose luck must not last.
constexpr int workers_per_host = 16;

std::string cause_of(const Exit& exit) {
  if (!exit.crash.empty()) return "crashed with " + exit.crash;
  return fmt::format("exited with code {}", exit.code);
}

Command worker_command(const PluginFile& plugin, bool is_host,
                       const std::vector<std::string>& runner, const Channel& channel) {
  static const std::vector<std::string> argv = [] {
    const std::string variable = "BENCH_WORKER_PREFIX";  // an emulator or a checker, say
    auto words = split_words(environment_variable(variable).value_or(""), variable);
    words.push_back(to_utf8(executable_path()));
    words.emplace_back(worker_argument);
    return words;
  }();
  Command command{.argv = runner, .channel = &channel};
  command.argv.insert(command.argv.end(), argv.begin(), argv.end());
  if (is_host) {
    command.argv.emplace_back(host_argument);
    command.argv.insert(command.argv.end(), plugin.runtime.begin(), plugin.runtime.end());
  }
  if (!plugin.preload.empty()) {
    const auto libraries = plugin.preload + ":" + environment_variable("LD_PRELOAD").value_or("");
    command.preload = libraries;
  }
  return command;
}

}  // namespace

// A worker, or a host of one after another.
struct WorkerProcess {
  WorkerProcess(const PluginFile& plugin, bool is_host, const std::vector<std::string>& runner = {},
                std::pair<Channel, Channel> ends = Channel::make_pair())
      : connection(std::move(ends.first)),
        process(worker_command(plugin, is_host, runner, ends.second)),
        kind(plugin.runtime, runner),
        workers_left(is_host ? workers_per_host : 0) {}

  // An idle host then collects its last copy, which a container might leave as a zombie.
  void retire() {
    connection.reset();
    try {
      process.wait(1s);
    } catch (const Interrupted&) {  // the next wait will tell
    }
  }

  std::optional<Connection> connection;
  Process process;
  std::pair<std::vector<std::string>, std::vector<std::string>> kind;  // its runtime and runner
  int workers_left;                                                    // 0 where it is no host
};

namespace {

class ProcessWorker final : public Worker {
 public:
  using Hosts = std::vector<std::unique_ptr<WorkerProcess>>;

  ProcessWorker(std::unique_ptr<WorkerProcess> own, Duration timeout, Hosts& idle_hosts)
      : own_(std::move(own)), timeout_(timeout), idle_hosts_(idle_hosts) {}

  void send(Message message) override { own_->connection->send(std::move(message)); }

  Message receive() override {
    auto message = next_message();
    if (!message) return timed_out("");
    if (const auto* exit = std::get_if<Exited>(&*message)) {
      if (exit->code == lost_parent_code && exit->crash.empty()) return closed_descriptor();
      return Ended{.message = cause_of({exit->code, exit->crash}), .crashed = true};
    }
    if (const auto* timing = std::get_if<Timing>(&*message)) {
      if (timing->span > timeout_) return timed_out("");
      may_have_children_ = may_have_children_ || !timing->only_computed;
    }
    return std::move(*message);
  }

  std::optional<Ended> await_exit() override {
    const auto exit = own_->workers_left == 0 ? own_->process.wait(timeout_) : exit_of_copy();
    if (!exit) return timed_out(" while unloading");
    if (exit->code != 0) {
      return Ended{.message = cause_of(*exit) + " while unloading", .crashed = true};
    }
    if (own_->workers_left == 0 || may_have_children_) return std::nullopt;
    if (--own_->workers_left == 0) {
      own_->retire();
    } else {
      idle_hosts_.push_back(std::move(own_));
    }
    return std::nullopt;
  }

 private:
  // Nothing after the timeout.
  std::optional<Message> next_message() {
    Connection& connection = *own_->connection;
    Duration waited{};  // counted in silences, since a clock would run on through Ctrl-Z
    try {
      for (bool has_exited = false;;) {
        auto message = connection.receive();
        throw_if_interrupted();
        if (message) return message;
        if (connection.closed() || (has_exited && connection.silent())) {
          const auto exit = own_->process.wait(timeout_);
          return exit ? Message(Exited{exit->code, exit->crash}) : closed_descriptor();
        }
        if (connection.silent() && (waited += Channel::patience) >= timeout_) return std::nullopt;
        // A child of the plugin's may hold the channel open.
        has_exited = connection.silent() && own_->process.wait(0s);
      }
    } catch (const Garbled&) {
      return Ended{.message = "wrote to a descriptor that it did not open"};
    }
  }

  std::optional<Exit> exit_of_copy() {
    const auto message = next_message();
    if (!message) return std::nullopt;
    const auto* exit = std::get_if<Exited>(&*message);
    return exit != nullptr ? Exit{exit->code, exit->crash} : Exit{EXIT_FAILURE};
  }

  static Ended closed_descriptor() {
    return {.message = "closed a descriptor that it did not open"};
  }

  Ended timed_out(std::string_view when) const {
    return {.message = fmt::format("hung{}, and was killed after {:.3g} s; if it needs longer, "
                                   "raise --timeout",
                                   when, std::chrono::duration<double>(timeout_).count())};
  }

  std::unique_ptr<WorkerProcess> own_;
  Duration timeout_;
  Hosts& idle_hosts_;
  bool may_have_children_ = false;  // which must be killed, and the host with them
};

Duration wall_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace

ProcessLauncher::ProcessLauncher(Duration timeout, unsigned core)
    : timeout_(timeout), core_(core) {}

ProcessLauncher::~ProcessLauncher() {
  for (const auto& host : idle_hosts_) host->retire();
}

std::unique_ptr<Worker> ProcessLauncher::start(const PluginFile& plugin,
                                               const Placement& placement) {
  if (!placement.is_confined) hold_.reset();
  if (plugin.program_worker) return plugin.program_worker();
  if (placement.is_confined && !hold_) hold_.emplace(core_);
  // A runner is slow to start, too.
  auto process = (hold_ || !placement.runner.empty()) && can_fork && plugin.preload.empty()
                     ? host_for(plugin, placement.runner)
                     : std::make_unique<WorkerProcess>(plugin, false, placement.runner);
  if (hold_ && !can_fork) hold_->add(process->process);  // elsewhere it has inherited that
  return std::make_unique<ProcessWorker>(std::move(process), timeout_ + placement.longest_call,
                                         idle_hosts_);
}

std::unique_ptr<WorkerProcess> ProcessLauncher::host_for(const PluginFile& plugin,
                                                         const std::vector<std::string>& runner) {
  const auto idle =
      std::ranges::find(idle_hosts_, std::pair(plugin.runtime, runner), &WorkerProcess::kind);
  if (idle == idle_hosts_.end()) return std::make_unique<WorkerProcess>(plugin, true, runner);
  auto host = std::move(*idle);
  idle_hosts_.erase(idle);
  return host;
}

Launchers::Launchers(Duration timeout, std::size_t most) {
  for (const unsigned core : separate_cores()) {
    if (all_.size() < most) all_.push_back(&owned_.emplace_back(timeout, core));
  }
}

Duration ProcessLauncher::now() { return wall_time(); }

Duration ProcessLauncher::clock_error(Clock clock) {
  if (clock == Clock::cpu) {
    static const Duration cpu_error = (cpu_clock_is_fine() ? 2 : 1) * smallest_step(cpu_time);
    return cpu_error;
  }
  static const Duration wall_error = 2 * smallest_step(wall_time);  // a reading at each end
  return wall_error;
}

}  // namespace bench
