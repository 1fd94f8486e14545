#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "stats/interval.hpp"

namespace bench {

// How tests changed along a line of commits. Commits are named by their index.
struct History {
  struct Commit {
    std::string hash;
    std::string subject;
    std::string fault;  // why it was stepped round, such as a failed build; mostly empty
  };

  // One test at `commit` over the same at `from`. For a step, `from` is the parent, unless the
  // commits between them were stepped round: then any of those may be the cause.
  struct Change {
    std::string name;
    std::size_t from = 0;
    std::size_t commit = 0;
    double ratio = 1;
    stats::Interval interval;
  };

  // A test's time at a commit that was measured, over its time at the first.
  struct Level {
    std::string name;
    std::size_t commit = 0;
    double ratio = 1;
  };

  std::vector<Commit> commits;  // oldest first
  std::vector<Change> steps;    // oldest first
  std::vector<Change> open;     // ranges that were left undecided, or not traced to one commit
  std::vector<Level> levels;    // by commit
  std::size_t builds = 0;
};

}  // namespace bench
