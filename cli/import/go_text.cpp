#include "import/go_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "import/recorded_tests.hpp"
#include "import/text.hpp"

namespace bench::importing {
namespace {

constexpr std::string_view go_prefix = "Benchmark";

// Past these, `key: value` lines are a program's output and not its configuration.
constexpr std::size_t max_go_settings = 64;
constexpr std::size_t max_go_setting_bytes = 500;

std::string_view take_field(std::string_view& text) {
  return take_word(text, [](char c) { return is_space(c); });
}

// "Benchmarking" starts a sentence.
bool starts_with_go_name(std::string_view text) {
  return text.starts_with(go_prefix) &&
         (text.size() == go_prefix.size() || !is_lower(text[go_prefix.size()]));
}

bool is_setting_key(std::string_view key) {
  static constexpr auto log_prefixes =
      std::to_array<std::string_view>({"debug", "error", "fatal", "go", "info", "log", "panic",
                                       "testing", "trace", "warn", "warning"});
  return !key.empty() && is_lower(key.front()) &&
         std::ranges::none_of(key, [](char c) { return is_space(c) || is_upper(c); }) &&
         std::ranges::count(log_prefixes, key) == 0;
}

bool tells_of_failure(std::string_view line) {
  return line == "FAIL" ||
         std::ranges::any_of(
             std::array{"FAIL\t", "FAIL ", "panic: ", "fatal error: ", "signal: ", "exit status "},
             [&](const char* start) { return line.starts_with(start); });
}

// The "-8" that says how many cores it ran on, or nothing.
std::string_view cores_suffix(std::string_view name) {
  const std::size_t dash = name.find_last_not_of("0123456789");
  return name[dash] == '-' ? name.substr(dash) : "";
}

// Go leaves it off where a benchmark ends in its first run, and the name would match no other file.
void restore_cores_suffix(std::vector<Result>& results) {
  std::set<std::string> names;
  std::set<std::string> suffixes;
  for (const Result& result : results) {
    names.insert(result.name);
    if (result.status == Status::ok) suffixes.emplace(cores_suffix(result.name));
  }
  if (suffixes.size() != 1) return;
  const std::string& suffix = *suffixes.begin();
  for (Result& result : results) {
    if (!result.name.ends_with(suffix) && !names.contains(result.name + suffix)) {
      result.name += suffix;
    }
  }
}

class GoReader {
 public:
  void add_line(std::string_view line, std::size_t number, bool is_complete) {
    if (starts_with_go_name(line)) {
      // Go splits fields at any Unicode white space.
      const bool ascii = std::ranges::all_of(line, [](unsigned char c) { return c < 0x80; });
      if (!add_result(ascii ? line : with_plain_spaces(line), is_complete)) add_lost(line, number);
    } else if (line.find(" ns/op") != std::string_view::npos) {
      add_lost(line, number);
    } else if (tells_of_failure(line)) {
      has_failed_ = true;
    } else if (!add_outcome(trim(line))) {
      add_setting(line);
    }
  }

  std::optional<Report> finish() {
    if (!has_results_) return std::nullopt;
    groups_.clear();
    Report report{.machine = std::move(machine_), .results = tests_.finish()};
    report.partial = has_failed_;
    if (has_failed_) {
      report.warnings.push_back(
          {"cut_short",
           "`go test` failed, so some benchmarks may not have run; mend it, and record again"});
    }
    if (has_outcomes_) restore_cores_suffix(report.results);
    if (malformed_lines_ > 0) {
      report.warnings.push_back(
          {"malformed_lines",
           fmt::format("left out {} Go result {} cut off or mixed with other output, from line {}; "
                       "record again with nothing else printed",
                       malformed_lines_, malformed_lines_ == 1 ? "line that is" : "lines that are",
                       first_malformed_line_)});
    }
    return report;
  }

 private:
  struct Figure {
    double value;
    std::string_view unit;
  };
  // The tests that ran under one configuration.
  struct Group {
    std::shared_ptr<const Settings> settings;
    std::unordered_map<std::string, RecordedTest*> tests;
  };

  RecordedTest& test_named(std::string_view name) {
    if (group_ == nullptr) {
      group_ = &groups_[settings_];
      if (!group_->settings) group_->settings = std::make_shared<const Settings>(settings_);
      note_machine();
    }
    RecordedTest*& test = group_->tests[std::string(name)];
    if (test == nullptr) test = &tests_.add({{.name = std::string(name)}, group_->settings});
    return *test;
  }

  // The benchmark's own output has split its line. The name is in one part, and the time in
  // another.
  void add_lost(std::string_view line, std::size_t number) {
    line.remove_prefix(std::min(line.find(go_prefix), line.size()));
    const std::string_view name = take_field(line);
    if (starts_with_go_name(name) && name.size() > go_prefix.size() && !name.ends_with(':')) {
      last_name_ = name;
    } else if (!name.empty() || last_name_.empty()) {
      return;
    }
    if (!std::exchange(is_line_lost_, !name.empty()) || !name.empty()) {
      if (malformed_lines_++ == 0) first_malformed_line_ = number;
    }
    test_named(last_name_).add_loss("result lines are cut off or mixed with other output");
  }

  void note_machine() {
    for (const auto& [key, fact] :
         {std::pair("cpu", "cpu"), {"goos", "os"}, {"goarch", "architecture"}}) {
      const auto setting = settings_.find(key);
      if (setting != settings_.end()) machine_.emplace(fact, setting->second);
    }
  }

  void add_setting(std::string_view line) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos || line.size() > max_go_setting_bytes) return;
    const std::string key(line.substr(0, colon));
    const std::string_view value = line.substr(colon + 1);
    if (!is_setting_key(key) || (!value.empty() && !is_space(value.front()))) return;
    settings_.erase(key);
    if (!trim(value).empty() && settings_.size() < max_go_settings) settings_[key] = trim(value);
    group_ = nullptr;
  }

  // Such as "--- FAIL: BenchmarkSort".
  bool add_outcome(std::string_view text) {
    if (take_field(text) != "---") return false;
    const std::string_view outcome = take_field(text);
    const std::string_view name = take_field(text);
    if (!starts_with_go_name(name)) return false;
    if (outcome == "FAIL:") test_named(name).add_failure("failed; Go's output says why");
    if (outcome == "SKIP:") test_named(name).add_skip("skipped; Go's output says why");
    return has_results_ = has_outcomes_ = true;
  }

  // Returns whether the line is well formed.
  bool add_result(std::string_view line, bool is_complete) {
    const std::string_view name = take_field(line);
    if (add_outcome(line)) return true;
    const std::string_view count = take_field(line);
    last_name_ = name;
    is_line_lost_ = false;
    if (count.empty()) return true;  // `-v` announces each benchmark
    std::uint64_t iterations = 0;
    const auto [end, error] =
        std::from_chars(count.data(), count.data() + count.size(), iterations);
    if (error != std::errc{} || end != count.data() + count.size()) return false;

    Run run{.iterations = iterations};
    figures_.clear();
    for (std::string_view field; !(field = take_field(line)).empty();) {
      const auto value = take_number(field);
      const std::string_view unit = take_field(line);
      if (!value || !field.empty() || unit.empty()) return false;
      if (unit == "ns/op") run.wall_ns = value;
      figures_.push_back({*value, unit});
    }
    if (run.wall_ns ? !is_time(*run.wall_ns) : figures_.empty() || !is_complete) return false;

    tests_.count_samples(1);
    RecordedTest& test = test_named(name);
    test.add_run(run);
    for (const Figure& figure : figures_) {
      add_figure(test, figure);
      // Two decimals say too little of a smaller rate.
      if (figure.unit == "MB/s" && figure.value > 5 && run.wall_ns) {
        test.add_work("bytes", figure.value * *run.wall_ns / 1e3);
      }
    }
    return has_results_ = true;
  }

  static void add_figure(RecordedTest& test, const Figure& figure) {
    const auto [value, unit] = figure;
    if (unit == "allocs/op") return test.add_metric("allocations", value);
    if (unit == "B/op") return test.add_metric("allocated_bytes", value);
    if (unit == "MB/s") return test.add_counter("bytes_per_second", value * 1e6);
    if (unit != "ns/op") test.add_counter(unit, value);
  }

  RecordedTests tests_;
  Settings settings_;
  std::map<Settings, Group> groups_;
  Group* group_ = nullptr;  // that of `settings_`, once a result has needed it
  Machine machine_;
  std::vector<Figure> figures_;
  std::string last_name_;
  bool is_line_lost_ = false;  // that of the last name, and it has been counted
  bool has_results_ = false;
  bool has_outcomes_ = false;
  bool has_failed_ = false;
  std::size_t malformed_lines_ = 0;
  std::size_t first_malformed_line_ = 0;
};

}  // namespace

std::optional<Report> read_go_text(std::string_view text) {
  if (text.find(go_prefix) == std::string_view::npos) return std::nullopt;
  GoReader reader;
  const bool ends_with_newline = text.ends_with('\n');
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    reader.add_line(line, number, ends_with_newline || !text.empty());
  }
  return reader.finish();
}

}  // namespace bench::importing
