#pragma once

#include <optional>

#include "import/json.hpp"
#include "import/recorded_tests.hpp"
#include "results/report.hpp"

namespace bench::importing {

// Reads `hyperfine --export-json`, of versions 1 and 2. An iteration is one run of a command.
class HyperfineJsonReader {
 public:
  bool take(const Row& row);
  // Empty if the file is of another format.
  std::optional<Report> finish(const Json& root);

 private:
  RecordedTests tests_;
  RecordedTest current_;    // a command's measurements end before its row does
  double peak_memory_ = 0;  // of the commands so far
};

}  // namespace bench::importing
