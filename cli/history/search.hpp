#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "results/comparison.hpp"
#include "results/history.hpp"

namespace bench {

// A line of commits that can be built and compared. Tests put a simulation here.
class Commits {
 public:
  using Tests = std::set<std::string>;

  struct Outcome {
    Judgement judgement;
    std::array<std::string, 2> faults;  // why it has no times at `from`, and at `to`; mostly empty
  };

  virtual ~Commits() = default;

  // Returns the commit's tests. Throws Error if it cannot be measured.
  virtual Tests build(std::size_t commit) = 0;
  virtual void keep_only(const std::set<std::size_t>& commits) = 0;

  // Both are built, and have these tests.
  virtual std::map<std::string, Outcome> compare(std::size_t from, std::size_t to,
                                                 const Tests& tests) = 0;
};

// Halves the ranges whose ends differ, for the tests that differ.
class HistorySearch {
 public:
  // `history` comes with its commits. With `measures_all`, every range is halved, for every test.
  HistorySearch(History history, Commits& commits, bool measures_all);

  // Throws Error if no two commits can be built, and whatever interrupts `commits`.
  void run();

  // Also after an interrupt, when the ranges that were still to be halved are open.
  History found() const;
  std::vector<Warning> warnings() const;

 private:
  struct Finding {
    History::Change change;
    Verdict verdict;
  };

  struct Range {
    std::size_t from;
    std::size_t to;
    std::map<std::string, std::optional<Finding>> tests;  // empty for one that an end lacks
    std::set<std::size_t> avoided;                        // at which these tests cannot be measured
    bool takes_new_tests = false;                         // that only commits within it have
  };

  bool can_build(std::size_t commit);
  std::optional<std::size_t> middle_of(const Range& range);
  Range examine(std::size_t from, std::size_t to, const Commits::Tests& tests,
                bool takes_new_tests);
  Commits::Tests tests_to_follow(const Range& range) const;
  std::vector<Range> halves_of(const Range& range, std::size_t middle, Commits::Tests tests);
  void conclude(const Range& range, const std::string& test);
  std::pair<std::size_t, std::size_t> buildable_ends();

  History history_;
  Commits& commits_;
  const bool measures_all_;
  std::map<std::size_t, Commits::Tests> tests_at_;
  std::vector<Range> pending_;            // the oldest last
  std::vector<History::Change> settled_;  // in which nothing is known to have changed
  std::map<std::pair<std::size_t, bool>, std::vector<std::string>>
      turnover_;                                    // by commit; true if they begin
  std::map<std::string, std::string> test_faults_;  // the first of each test
};

}  // namespace bench
