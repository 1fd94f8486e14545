#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "measure/plan.hpp"
#include "measure/tally.hpp"

namespace bench {

// One test alone, or a baseline and its subjects side by side. It can be put aside and resumed.
class Measurement {
 public:
  Measurement(std::vector<Test> tests, const Settings& settings, Launcher& launcher,
              std::uint64_t seed);

  // Takes samples until the answer is known, or all its calls together have used `budget`.
  void advance(Duration budget);

  // More time would not be used.
  bool is_finished() const { return open_.empty(); }

  // It has results that are worth reporting.
  bool has_results() const { return has_results_; }

  // Of what it has used so far, and of what it may use if the user sets no limit.
  Duration spent() const { return spent_; }
  Duration own_budget() const;

  const std::vector<Test>& tests() const { return tests_; }
  std::vector<Result> results() const;

 private:
  std::size_t index_of(const Test* test) const;
  void step(Duration budget);
  void close(const Test* test);
  void close_settled();
  bool has_subjects() const;
  bool is_known(const Result& result, bool is_subject) const;
  bool has_enough_samples() const;

  std::vector<Test> tests_;
  const Settings& settings_;
  Launcher& launcher_;
  Random random_;
  std::vector<Tally> tallies_;
  std::vector<const Test*> open_;
  std::optional<Plan> plan_;
  Duration spent_{};
  Duration last_step_{};
  bool has_results_ = false;
};

}  // namespace bench
