#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/result.hpp"

namespace bench::importing {

// What tells tests of one name apart, such as a Go package or a hyperfine parameter.
using Settings = std::map<std::string, std::string, std::less<>>;

// One repetition that succeeded.
struct Run {
  std::optional<double> wall_ns;
  std::optional<double> cpu_ns;
  std::optional<std::uint64_t> iterations;
};

// A test in another tool's file, which arrives run by run.
struct RecordedTest {
  Result result;
  std::shared_ptr<const Settings> settings;
  std::size_t good_runs = 0;
  std::size_t failed_runs = 0;

  void add_run(const Run& run);
  void add_failure(std::string_view message);
  void add_skip(std::string_view message);
  void add_loss(std::string_view what);  // of times that were measured, but are not in the file
  // These average a figure of the latest run with those of the earlier ones.
  void add_work(std::string_view unit, double amount);
  void add_counter(std::string_view name, double value);
  void add_metric(std::string_view name, double value);
  void warn_once(std::string_view code, std::string_view message);
};

class RecordedTests {
 public:
  RecordedTest& add(RecordedTest test);
  // Counts towards the limit. The caller adds the run to a test.
  void count_samples(std::size_t count);
  bool empty() const { return tests_.empty(); }

  // Results with unique names.
  std::vector<Result> finish();

 private:
  void tell_names_apart();

  std::deque<RecordedTest> tests_;  // references to them stay valid
  std::size_t samples_ = 0;
};

}  // namespace bench::importing
