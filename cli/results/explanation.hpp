#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/result.hpp"
#include "stats/interval.hpp"

// Where the difference of one comparison comes from. Costs are those of one iteration, in the
// report's metric: nanoseconds or instructions.
namespace bench {

enum class Spender {
  function,  // of the user's code
  library,   // all of one library of the system's
  kernel,
  waiting,
  rest,  // everything whose change is within noise, or too small to matter
};

// Without what it calls. An inlined function counts as itself.
struct FunctionCost {
  std::string name;
  Spender kind = Spender::function;
  std::string file;        // empty if it is unknown; never an absolute path
  std::uint64_t line = 0;  // the one that changed most; 0 if it is unknown
  std::string caller;      // the function of the user's through which most of the change came
  double baseline = 0;
  double subject = 0;
  std::optional<stats::Interval> interval;  // of subject - baseline; none for exact counts

  double change() const { return subject - baseline; }
};

// The cost of the last function, without what it calls, when it was reached in this way.
struct CallPath {
  std::vector<std::string> functions;  // outermost first
  double baseline = 0;
  double subject = 0;
};

struct Explanation {
  std::string name;
  std::size_t comparison = 0;           // an index into Report::comparisons
  std::vector<FunctionCost> functions;  // largest change first, then the rest; they add up
  std::vector<CallPath> paths;          // they add up too
  std::vector<Warning> warnings;
};

}  // namespace bench
