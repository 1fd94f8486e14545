#include "import/gbench_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <string_view>

#include "error.hpp"
#include "import/text.hpp"

namespace bench::importing {
namespace {

constexpr std::string_view only_aggregates =
    "only summaries were saved, and no samples; record again without "
    "--benchmark_report_aggregates_only";

// Counters share a row's keys, so a key such as "label" or "skipped" may hold a counter instead.
template <class Type>
Type built_in(const Json& row, std::string_view key, const Type& otherwise = {}) {
  const Json* member = row.find(key);
  return member != nullptr && member->as<Type>() != nullptr ? *member->as<Type>() : otherwise;
}

struct RowKind {
  std::string name;  // of the test
  bool is_aggregate = false;
  bool is_complexity = false;  // a fit over many tests
};

RowKind kind_of(const Json& row) {
  const auto run_type = built_in<std::string>(row, "run_type");
  RowKind kind{built_in(row, "run_name", required(row.text("name"), "name")),
               run_type == "aggregate"};
  if (run_type == "iteration") return kind;
  // Before version 1.5, only the end of its name shows that a row is an aggregate.
  for (const std::string_view suffix : {"_mean", "_median", "_stddev", "_cv", "_BigO", "_RMS"}) {
    if (row.has("run_name") || !kind.name.ends_with(suffix)) continue;
    kind.name.resize(kind.name.size() - suffix.size());
    kind.is_aggregate = true;
    kind.is_complexity = suffix == "_BigO" || suffix == "_RMS";
    break;
  }
  return kind;
}

void add_figures(RecordedTest& test, const Json& row) {
  static constexpr auto built_in_numbers = std::to_array<std::string_view>(
      {"family_index", "per_family_instance_index", "repetitions", "repetition_index", "threads",
       "iterations", "real_time", "cpu_time"});
  std::bitset<built_in_numbers.size()> seen;
  for (const auto& [key, member] : row.members()) {
    const auto* number = member.as<Json::Number>();
    if (number == nullptr) continue;
    const auto index = static_cast<std::size_t>(std::ranges::find(built_in_numbers, key) -
                                                built_in_numbers.begin());
    if (index < seen.size() && !seen[index]) {
      seen[index] = true;  // a second key of this name is a counter
    } else if (key == "allocs_per_iter") {
      test.add_metric("allocations", number->value);
    } else if (key == "max_bytes_used") {
      test.add_metric("peak_memory_bytes", number->value);
    } else {
      test.add_counter(key, number->value);
    }
  }
}

void add_repetition(RecordedTest& test, const Json& row) {
  const auto unit_name = row.text("time_unit").value_or("ns");
  const auto unit = nanoseconds_in(unit_name);
  if (!unit) {
    throw Error(fmt::format("\"time_unit\" is {}; make it ns, us, ms or s", excerpt(unit_name)));
  }
  Run run{required(row.number("real_time"), "real_time") * *unit, {}, row.count("iterations")};
  if (!is_time(*run.wall_ns)) return test.add_failure("the time is negative or not finite");
  // A manual time is the only measurement: the CPU time beside it covers something else.
  if (test.result.name.find("/manual_time") == std::string::npos) {
    if (const auto cpu_time = row.number("cpu_time")) run.cpu_ns = *cpu_time * *unit;
  }
  test.add_run(run);
  if (test.result.missing == only_aggregates) test.result.missing.clear();  // the rows were sorted
  // A rate is per second of CPU time, unless the name says otherwise.
  const bool goes_by_wall = !run.cpu_ns || test.result.name.find("/real_time") != std::string::npos;
  for (const std::string work : {"bytes", "items"}) {
    const auto rate = built_in<Json::Number>(row, work + "_per_second").value;
    if (rate > 0) test.add_work(work, rate * (goes_by_wall ? *run.wall_ns : *run.cpu_ns) / 1e9);
  }
  test.result.label = built_in<std::string>(row, "label");
  add_figures(test, row);
}

// Versions before 1.8.4 do not state theirs.
bool divides_by_threads(const Json& root) {
  const auto version = built_in<std::string>(root.object("context"), "library_version");
  return version.empty() || version.starts_with("v1.8.") || version.starts_with("1.8.");
}

}  // namespace

RecordedTest& GbenchJsonReader::test_named(const std::string& name, const Json& row) {
  const auto family = row.count("family_index");
  Known& known = known_[name];
  if (known.test == nullptr) known = {&tests_.add({{.name = name}}), family};
  if (known.family != family) {
    known.test->warn_once("pooled_name",
                          "the samples are of several benchmarks with this name; if they differ, "
                          "give each its own");
  }
  return *known.test;
}

bool GbenchJsonReader::take(const Row& row) {
  const Json& value = row.value;
  if (!row.top_level || row.array != "benchmarks") return false;
  if (!value.has("name") && !value.has("real_time")) return false;
  has_rows_ |= value.has("run_type") || value.members().size() == 1;
  const bool failed = built_in<bool>(value, "error_occurred");
  const bool skipped = built_in<bool>(value, "skipped");
  if (!failed && !skipped && !value.has("real_time")) return true;  // a listing, or a fit
  const RowKind kind = kind_of(value);
  if (kind.is_complexity) return true;

  RecordedTest& test = test_named(kind.name, value);
  (kind.is_aggregate ? has_aggregates_ : has_repetitions_) = true;
  if (kind.is_aggregate) {
    if (test.good_runs + test.failed_runs == 0 && test.result.message.empty())
      test.add_loss(only_aggregates);
  } else if (failed) {
    test.add_failure(built_in<std::string>(value, "error_message", "failed"));
  } else if (skipped) {
    test.add_skip(built_in<std::string>(value, "skip_message", "skipped"));
  } else {
    tests_.count_samples(1);
    add_repetition(test, value);
    if (value.number("threads") > 1 && divides_by_threads(row.root)) {
      test.warn_once("divided_by_threads",
                     "Google Benchmark before 1.9 divides this time by the number of threads; do "
                     "not compare it with one from a later version");
    }
  }
  return true;
}

std::optional<Report> GbenchJsonReader::finish(const Json& root) {
  if (!has_repetitions_) {
    if (has_aggregates_) throw Error(std::string(only_aggregates));
    if (!has_rows_ && !(root.has("context") && root.has("benchmarks"))) return std::nullopt;
    throw Error("this Google Benchmark file has no times; run at least one benchmark");
  }
  known_.clear();
  Report report{.results = tests_.finish()};
  const double cores = built_in<Json::Number>(root.object("context"), "num_cpus").value;
  if (cores > 0) report.machine["cores"] = cores;
  return report;
}

}  // namespace bench::importing
