#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "import/json.hpp"
#include "import/recorded_tests.hpp"
#include "results/report.hpp"

namespace bench::importing {

// Reads Google Benchmark's JSON, in which a row is one repetition or a summary of several.
class GbenchJsonReader {
 public:
  bool take(const Row& row);
  // Empty if the file is of another format.
  std::optional<Report> finish(const Json& root);

 private:
  struct Known {
    RecordedTest* test = nullptr;
    std::optional<std::uint64_t> family;
  };

  RecordedTest& test_named(const std::string& name, const Json& row);

  RecordedTests tests_;
  std::unordered_map<std::string, Known> known_;
  bool has_aggregates_ = false;
  bool has_repetitions_ = false;
  bool has_rows_ = false;
};

}  // namespace bench::importing
