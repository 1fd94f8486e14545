#include "measure/suite.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "measure/thresholds.hpp"

namespace bench {
namespace {

// Which task comes next.
class Schedule {
 public:
  Schedule(std::deque<Measurement>& suite, const Settings& settings, Launcher& clock,
           const SuiteWatcher& watcher)
      : suite_(suite), settings_(settings), clock_(clock), watcher_(watcher), start_(clock.now()) {}

  // Nothing while all must wait for tasks that run, and at the end.
  std::optional<Task> next_task() {
    for (std::size_t place = 0; !is_ended_ && (place < active_.size() || start_another());) {
      const std::size_t index = active_[place];
      if (auto task = suite_[index].next_task()) return task;
      if (suite_[index].is_running()) {
        ++place;
        continue;
      }
      active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(place));
      is_ended_ = !watcher_.on_results(index);
    }
    return is_ended_ || !active_.empty() ? std::nullopt : share_left_overs();
  }

 private:
  Duration elapsed() const { return clock_.now() - start_; }
  Duration time_left() const { return std::max(*settings_.total_time - elapsed(), Duration{}); }
  Duration share_among(std::size_t count) const { return time_left() * settings_.jobs / count; }

  // Only one at a time may be of unknown size.
  bool start_another() {
    if (started_ == suite_.size()) return false;
    if (!active_.empty() && suite_[active_.back()].is_probing()) return false;
    const std::size_t done = started_ - active_.size();
    const std::size_t to_do = suite_.size() - done;
    const Duration each = done > 0 ? Duration(elapsed() / done) : threshold::lone_budget * 2;
    Progress progress{suite_[started_].tests().back().name, done, suite_.size(), each * to_do};
    if (settings_.total_time) {
      progress.remaining = std::min(progress.remaining, time_left());
      suite_[started_].allow(share_among(to_do), false);
    }
    watcher_.on_start(progress);
    active_.push_back(started_++);
    return true;
  }

  // What is left goes to those without an answer, for as long as one of them can use it.
  std::optional<Task> share_left_overs() {
    if (!settings_.total_time) return std::nullopt;
    for (std::size_t index = 0; index < suite_.size(); ++index) {
      if (!suite_[index].is_answered()) active_.push_back(index);
    }
    for (const std::size_t index : active_) suite_[index].allow(share_among(active_.size()), true);
    for (const std::size_t index : active_) {
      if (auto task = suite_[index].next_task()) return task;
    }
    is_ended_ = true;
    return std::nullopt;
  }

  std::deque<Measurement>& suite_;
  const Settings& settings_;
  Launcher& clock_;
  const SuiteWatcher& watcher_;
  const Duration start_;
  std::size_t started_ = 0;
  std::vector<std::size_t> active_;
  bool is_ended_ = false;
};

// Runs each task as soon as it can have its cores.
class Dispatcher {
 public:
  Dispatcher(Schedule& schedule, std::size_t cores)
      : schedule_(schedule), cores_(cores), free_cores_(cores) {}

  void work(Launcher& launcher) {
    std::unique_lock lock(mutex_);
    try {
      while (!failure) {
        if (!next_) next_ = schedule_.next_task();
        if (!next_ && free_cores_ == cores_) break;
        if (!next_ || next_->cores > free_cores_) {
          change_.wait(lock);
          continue;
        }
        const Task task = *std::exchange(next_, std::nullopt);
        free_cores_ -= task.cores;
        lock.unlock();
        const auto record = task.run(launcher);
        lock.lock();
        free_cores_ += task.cores;
        record();
        change_.notify_all();
      }
    } catch (...) {
      if (!lock) lock.lock();
      if (!failure) failure = std::current_exception();
    }
    change_.notify_all();
  }

  std::exception_ptr failure;

 private:
  Schedule& schedule_;
  const std::size_t cores_;
  std::size_t free_cores_;
  std::optional<Task> next_;
  std::mutex mutex_;
  std::condition_variable change_;
};

}  // namespace

void measure_suite(std::deque<Measurement>& suite, const Settings& settings,
                   std::span<Launcher* const> launchers, const SuiteWatcher& watcher) {
  Schedule schedule(suite, settings, *launchers[0], watcher);
  Dispatcher dispatcher(schedule, launchers.size());
  {
    std::vector<std::jthread> others;
    for (Launcher* launcher : launchers.subspan(1)) {
      others.emplace_back([&, launcher] { dispatcher.work(*launcher); });
    }
    dispatcher.work(*launchers[0]);
  }
  if (dispatcher.failure) std::rethrow_exception(dispatcher.failure);
}

}  // namespace bench
