#include "import/recorded_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "import/text.hpp"
#include "results/limits.hpp"

namespace bench::importing {
namespace {

void average_in(std::map<std::string, double>& means, std::string_view name, double value,
                std::size_t runs) {
  if (!std::isfinite(value)) return;
  double& mean = means.try_emplace(std::string(name), value).first->second;
  mean += (value - mean) / static_cast<double>(std::max<std::size_t>(runs, 1));
}

// Adds to each name the settings that not all of these tests share.
void append_differing_settings(const std::vector<RecordedTest*>& namesakes) {
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> holders;
  for (const RecordedTest* test : namesakes) {
    if (!test->settings) continue;
    for (const auto& [key, value] : *test->settings) ++holders[{key, value}];
  }
  for (RecordedTest* test : namesakes) {
    test->warn_once("repeated_name",
                    "the file has several tests of this name, which are kept apart; give each its "
                    "own name to match it in other files");
    if (!test->settings) continue;
    for (const auto& [key, value] : *test->settings) {
      if (holders[{key, value}] == namesakes.size()) continue;
      test->result.name += fmt::format("/{}={}", key, value);
    }
  }
}

Result conclude(RecordedTest test) {
  Result& result = test.result;
  if (test.good_runs > 0) {
    if (test.failed_runs > 0) {
      result.missing = fmt::format("{} of {} runs failed and are left out ({})", test.failed_runs,
                                   test.failed_runs + test.good_runs, result.message);
      test.warn_once("failed_runs", result.missing);
    }
    result.message.clear();
  } else {
    result.status = test.failed_runs > 0 ? Status::failed : Status::skipped;
  }
  if (result.other_clock_samples_ns.size() != result.samples_ns.size()) {
    result.other_clock_samples_ns.clear();
  }
  return std::move(result);
}

}  // namespace

void RecordedTest::add_run(const Run& run) {
  if (good_runs++ == 0) result.iterations = run.iterations;
  if (result.iterations != run.iterations) result.iterations.reset();
  if (!run.wall_ns) return;
  result.samples_ns.push_back(*run.wall_ns);
  if (run.cpu_ns && is_time(*run.cpu_ns)) result.other_clock_samples_ns.push_back(*run.cpu_ns);
}

void RecordedTest::add_failure(std::string_view message) {
  if (failed_runs++ == 0) result.message = message;
}

void RecordedTest::add_skip(std::string_view message) {
  if (good_runs == 0 && result.message.empty() && failed_runs == 0) result.message = message;
}

void RecordedTest::add_loss(std::string_view what) {
  result.missing = what;
  add_skip(what);
}

void RecordedTest::add_work(std::string_view unit, double amount) {
  average_in(result.work, unit, amount, good_runs);
}

void RecordedTest::add_counter(std::string_view name, double value) {
  average_in(result.counters, name, value, good_runs);
}

void RecordedTest::add_metric(std::string_view name, double value) {
  average_in(result.metrics, name, value, good_runs);
}

void RecordedTest::warn_once(std::string_view code, std::string_view message) {
  if (std::ranges::find(result.warnings, code, &Warning::code) != result.warnings.end()) return;
  result.warnings.push_back({std::string(code), std::string(message)});
}

RecordedTest& RecordedTests::add(RecordedTest test) {
  check_test_count(tests_.size() + 1);
  return tests_.emplace_back(std::move(test));
}

void RecordedTests::count_samples(std::size_t count) { check_sample_count(samples_ += count); }

void RecordedTests::tell_names_apart() {
  std::vector<RecordedTest*> by_name;
  by_name.reserve(tests_.size());
  for (RecordedTest& test : tests_) by_name.push_back(&test);
  const auto name_of = [](const RecordedTest* test) -> std::string_view {
    return test->result.name;
  };
  std::ranges::stable_sort(by_name, {}, name_of);

  std::vector<RecordedTest*> renamed;
  std::unordered_set<std::string_view> taken;
  for (auto first = by_name.begin(); first != by_name.end();) {
    const auto last = std::find_if(
        first, by_name.end(), [&](const auto* test) { return name_of(test) != name_of(*first); });
    if (last - first == 1) {
      taken.insert(name_of(*first));
    } else {
      append_differing_settings({first, last});
      renamed.insert(renamed.end(), first, last);
    }
    first = last;
  }

  std::unordered_map<std::string, std::size_t> repeats;
  for (RecordedTest* test : renamed) {
    const std::string name = test->result.name;
    while (!taken.insert(name_of(test)).second) {
      test->result.name = fmt::format("{}#{}", name, ++repeats[name] + 1);
    }
  }
}

std::vector<Result> RecordedTests::finish() {
  tell_names_apart();
  std::vector<Result> results;
  results.reserve(tests_.size());
  for (; !tests_.empty(); tests_.pop_front())
    results.push_back(conclude(std::move(tests_.front())));
  return results;
}

}  // namespace bench::importing
