#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "measure/ladder.hpp"
#include "measure/stopping.hpp"
#include "measure/tasks.hpp"

namespace bench {

// One test alone, or a baseline and its subjects side by side. It hands out tasks, several of which
// may run at once. Its own functions, and the steps that tasks return, are called one at a time.
class Measurement {
 public:
  Measurement(std::vector<Test> tests, const Settings& settings, Duration clock_error,
              std::uint64_t seed);
  Measurement(const Measurement&) = delete;

  // Nothing while it waits for a task that runs. With none running, nothing means that it is done.
  std::optional<Task> next_task();
  bool is_running() const { return tasks_.any_runs(); }

  // It is not yet known what its tests need.
  bool is_probing() const { return ladder_.empty() && settings_.criteria.metric == "time"; }

  // For --total-time: how much more core time it may use. Only what is left over at the end may
  // take it beyond the default budget.
  void allow(Duration more, bool is_left_over);
  bool is_answered() const { return !time_wanted_; }

  const std::vector<Test>& tests() const { return tests_; }
  std::vector<Result> results() const;

 private:
  std::size_t index_of(const Test* test) const;
  void queue(const char* phase, std::size_t cores, const Tasks::Work& work);
  TestKind kind() const { return tests_[0].plugin->kind; }
  void plan();
  void prepare_programs();
  void prepare();
  void queue_counts();
  void queue_samples(Rung& rung);
  void queue_body_checks();
  void build_ladder();
  Recipe next_long_run(bool is_witness);
  void record(Rung& rung, std::vector<std::optional<Sample>> samples);
  void learn_from_first_run();
  void look();
  Effort effort_on(const Rung& rung) const;

  const std::vector<Test> tests_;
  const Settings settings_;
  const Duration clock_error_;
  std::mt19937_64 random_;
  Tasks tasks_;
  std::vector<Result> results_;  // without samples
  std::vector<Pace> paces_;      // of the sides, which are the tests that have not ended

  Witnesses witnesses_;
  std::vector<Rung> ladder_;
  Step step_;
  std::optional<Duration> time_wanted_;
  bool awaits_witness_ = false;
  bool is_counted_ = false;
  bool is_warm_ = false;
  bool is_body_checked_ = false;

  std::optional<Duration> allowance_;
  bool has_left_overs_ = false;
};

}  // namespace bench
