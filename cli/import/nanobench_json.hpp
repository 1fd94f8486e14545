#pragma once

#include <optional>

#include "import/json.hpp"
#include "import/recorded_tests.hpp"
#include "results/report.hpp"

namespace bench::importing {

// Reads what nanobench renders with `templates::json()`. A sample is an epoch.
class NanobenchJsonReader {
 public:
  bool take(const Row& row);
  // Empty if the file is of another format.
  std::optional<Report> finish();

 private:
  RecordedTests tests_;
  RecordedTest current_;  // a benchmark's epochs end before its row does
};

}  // namespace bench::importing
