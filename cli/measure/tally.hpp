#pragma once

#include <map>
#include <string>

#include "measure/sample.hpp"
#include "results/result.hpp"

namespace bench {

// Builds one test's result from its samples.
class Tally {
 public:
  Tally(const Test& test, const Settings& settings);

  void add(const Sample& sample);
  void end(const Ended& how);

  // Complete but for its counters and metrics.
  Result& result() { return result_; }
  const Result& result() const { return result_; }

  Result finish(Duration clock_error, bool count_was_given) const;

 private:
  Result result_;
  std::map<std::string, std::vector<double>> metrics_;
  std::map<std::string, std::pair<std::uint32_t, std::vector<double>>> counters_;  // with flags
  bool unoptimised_ = false;
};

}  // namespace bench
