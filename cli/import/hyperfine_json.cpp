#include "import/hyperfine_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "error.hpp"
#include "import/text.hpp"
#include "results/metrics.hpp"

namespace bench::importing {
namespace {

void check_schema_version(const Json& root) {
  const auto version = root.number("schema_version");
  if (version <= 2) return;
  throw Error(
      fmt::format("hyperfine's schema_version {} is newer than 2; upgrade bench", *version));
}

// Hyperfine keeps a run that exits with a code only where the user has told it to. So a code that
// every run shares is the command's way of ending, unless it tells of a signal or of the shell.
double usual_exit_code(const std::vector<double>& codes) {
  const bool is_shared = !codes.empty() && std::ranges::count(codes, codes[0]) == std::ssize(codes);
  return is_shared && codes[0] < 126 ? codes[0] : 0;
}

// Returns whether the run succeeded. A null exit code, here NaN, stands for a signal.
bool add_command_run(RecordedTest& test, double exit_code, double usual_code, double wall_ns,
                     std::optional<double> cpu_ns = {}) {
  if (exit_code != usual_code) {
    test.add_failure(std::isnan(exit_code) ? "killed" : fmt::format("exit code {}", exit_code));
    return false;
  }
  if (!is_time(wall_ns)) throw Error("a time is negative, null or infinite; remove it");
  test.add_run({wall_ns, cpu_ns, 1});
  if (exit_code != 0) test.add_counter("exit_code", exit_code);
  return true;
}

// Where hyperfine cannot measure memory, it writes 0.
void add_peak_memory(RecordedTest& test, double bytes) {
  if (bytes > 0) test.add_metric("peak_memory_bytes", bytes);
}

// Its peak memory is the largest of all runs so far, those of earlier commands too. So it is this
// command's only where it has risen.
void add_version_1_runs(RecordedTest& test, const std::vector<double>& seconds, Json& row,
                        double& earlier_peak) {
  const auto exit_codes = row.take_numbers("exit_codes");
  const auto memory = row.take_numbers("memory_usage_byte");
  if (!exit_codes.empty() && exit_codes.size() != seconds.size()) {
    throw Error(R"("times" and "exit_codes" differ in length; edit both alike)");
  }
  const double usual_code = usual_exit_code(exit_codes);
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    add_command_run(test, exit_codes.empty() ? 0 : exit_codes[i], usual_code, seconds[i] * 1e9);
  }
  if (!memory.empty() && std::ranges::max(memory) > earlier_peak) {
    add_peak_memory(test, earlier_peak = std::ranges::max(memory));
  }
  if (test.failed_runs > 0) return;  // they are part of these means
  for (const char* key : {"user", "system"}) {
    if (const auto mean = row.number(key)) test.add_counter(fmt::format("{}_ns", key), *mean * 1e9);
  }
}

std::optional<double> measured_ns(const Json& measurement, std::string_view key) {
  const Json& quantity = measurement.object(key);
  const auto value = quantity.number("value");
  if (!value) return std::nullopt;
  const auto unit_name = quantity.text("unit").value_or("second");
  if (const auto unit = nanoseconds_in(unit_name)) return *value * *unit;
  throw Error(fmt::format("{} is no unit of time; make it \"second\"", excerpt(unit_name)));
}

std::optional<double> cpu_ns_of(const Json& measurement) {
  const auto user = measured_ns(measurement, "time_user");
  const auto system = measured_ns(measurement, "time_system");
  return user && system ? *user + *system : measured_ns(measurement, "time_cpu");
}

void add_version_2_run(RecordedTest& test, const Json& measurement) {
  const bool states_exit_code =
      std::ranges::count(measurement.members(), "exit_code", &Json::Member::key) > 0;
  const double exit_code = measurement.number("exit_code").value_or(states_exit_code ? NAN : 0);
  const double wall_ns = required(measured_ns(measurement, "time_wall_clock"), "time_wall_clock");
  // The runs come one by one, so the first says what is usual.
  const auto seen = test.result.counters.find("exit_code");
  double usual_code = seen != test.result.counters.end() ? seen->second : 0;
  if (test.good_runs + test.failed_runs == 0) usual_code = usual_exit_code({exit_code});
  if (exit_code == 0 && usual_code != 0) {  // so the earlier ones had failed after all
    test = {.result = {.message = fmt::format("exit code {}", std::exchange(usual_code, 0))},
            .failed_runs = test.good_runs + test.failed_runs};
  }
  if (!add_command_run(test, exit_code, usual_code, wall_ns, cpu_ns_of(measurement))) return;

  for (const auto& [key, quantity] : measurement.members()) {
    const auto value = quantity.number("value");
    if (!value || key.starts_with("time_")) continue;
    const std::string_view name = key == "cpu_cycles" ? "cycles" : std::string_view(key);
    if (name == "memory_peak_resident") {
      add_peak_memory(test, *value);
    } else if (std::ranges::count(known_metrics, name, &Metric::name) > 0) {
      test.add_metric(name, *value);
    } else {
      test.add_counter(name, *value);
    }
  }
}

std::shared_ptr<const Settings> settings_of(const Json& row) {
  Settings settings;
  const auto add = [&](const std::string& key, const Json& setting) {
    const Json& value = setting.has("value") ? *setting.find("value") : setting;
    if (const auto* text = value.as<std::string>()) settings.emplace(key, *text);
    if (const auto* number = value.as<Json::Number>()) {
      settings.emplace(key, fmt::format("{}", number->value));
    }
  };
  for (const char* group : {"parameters", "environment"}) {
    if (!row.has(group)) continue;
    for (const auto& [key, setting] : row.find(group)->members()) add(key, setting);
  }
  if (row.has("parameter")) add("parameter", *row.find("parameter"));
  return std::make_shared<const Settings>(std::move(settings));
}

}  // namespace

bool HyperfineJsonReader::take(const Row& row) {
  Json& value = row.value;
  if (row.array == "measurements" && value.has("time_wall_clock")) {
    check_schema_version(row.root);
    tests_.count_samples(1);
    add_version_2_run(current_, value);
    return true;
  }
  if (!row.top_level || row.array != "results" || value.has("samples_ns")) return false;
  if (!value.has("command") && !value.has("times") && !value.has("measurements")) return false;

  check_schema_version(row.root);
  const auto seconds = value.take_numbers("times");
  tests_.count_samples(seconds.size());
  add_version_1_runs(current_, seconds, value, peak_memory_);
  if (current_.good_runs + current_.failed_runs == 0) {
    throw Error("this command has no runs, and a mean alone is no sample; export it again");
  }
  current_.result.name = value.text("name").value_or(required(value.text("command"), "command"));
  current_.settings = settings_of(value);
  tests_.add(std::exchange(current_, {}));
  return true;
}

std::optional<Report> HyperfineJsonReader::finish(const Json& root) {
  if (tests_.empty()) return std::nullopt;
  check_schema_version(root);
  Report report{.results = tests_.finish()};
  for (const char* fact : {"os", "architecture"}) {
    const auto value = root.object("metadata").object("platform").text(fact);
    if (value) report.machine[fact] = *value;
  }
  return report;
}

}  // namespace bench::importing
