#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "measure/launcher.hpp"

namespace bench {

// Work for one thread. It touches nothing shared, and returns the step that records its outcome.
struct Task {
  std::function<std::function<void()>(Launcher&)> run;
  std::size_t cores = 1;  // that must be left to it
};

// One measurement's tasks, and the time that they have taken.
class Tasks {
 public:
  using Outcome = std::function<void(Duration time)>;
  using Work = std::function<Outcome(Launcher&)>;

  void add(const char* phase, std::size_t cores, Work work) {
    const auto run = [=, this, drops = drops_, work = std::move(work)](Launcher& launcher) {
      const Duration start = launcher.now();
      const Outcome outcome = work(launcher);
      return [=, this, time = launcher.now() - start] {
        --running_;
        phases_ns[phase] += static_cast<double>(time.count());
        core_time += time * cores;
        if (drops == drops_) outcome(time);
      };
    };
    waiting_.push_back({run, cores});
  }

  std::optional<Task> take() {
    if (waiting_.empty()) return std::nullopt;
    ++running_;
    Task task = std::move(waiting_.front());
    waiting_.pop_front();
    return task;
  }

  // Those that wait, and the outcomes of those that run.
  void drop_all() {
    waiting_.clear();
    ++drops_;
  }

  bool any_waits() const { return !waiting_.empty(); }
  bool any_runs() const { return running_ != 0; }

  std::map<std::string, double> phases_ns;
  Duration core_time{};

 private:
  std::deque<Task> waiting_;
  std::size_t running_ = 0;
  std::size_t drops_ = 0;
};

}  // namespace bench
