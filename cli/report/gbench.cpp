#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "report/figures.hpp"
#include "report/json_writer.hpp"
#include "report/unique_names.hpp"
#include "report/wording.hpp"
#include "report/writers.hpp"
#include "stats/descriptive.hpp"

// The format repeats a test's whole description for every sample, so that part is encoded once.
namespace bench {
namespace {

template <class Value>
std::string json_of(const Value& value) {
  std::ostringstream stream;
  Output out(stream);
  JsonWriter(out).value(value);
  out.Flush();
  return stream.str();
}

// Counters share a row's keys, and one of these would change what the row means.
bool is_row_key(std::string_view name) {
  constexpr std::array<std::string_view, 14> keys{
      "name",           "run_name",       "run_type",       "repetitions", "repetition_index",
      "iterations",     "label",          "real_time",      "cpu_time",    "time_unit",
      "aggregate_name", "aggregate_unit", "error_occurred", "skipped"};
  return std::ranges::find(keys, name) != keys.end();
}

std::string own_figures(const Result& result) {
  std::string members;
  for (const auto& [name, value] : result.counters) {
    if (is_row_key(name) || !std::isfinite(value)) continue;
    members += fmt::format(",{}:{}", json_of(name), value);
  }
  if (!result.label.empty()) members += ",\"label\":" + json_of(result.label);
  return members;
}

class GbenchRows {
 public:
  explicit GbenchRows(Output& out) : out_(out) {}

  void add(const std::string& name, const Result& result) {
    // compare.py needs both times, so a result with one clock gives that one twice.
    const auto& other =
        result.other_clock_samples_ns.empty() ? result.samples_ns : result.other_clock_samples_ns;
    const auto& real = result.clock == Clock::wall ? result.samples_ns : other;
    const auto& cpu = result.clock == Clock::cpu ? result.samples_ns : other;
    std::string open_name = json_of(name);
    open_name.pop_back();
    const std::string shared =
        fmt::format(R"("run_name":{}","repetitions":{},"time_unit":"ns")", open_name, real.size());

    const std::string description =
        fmt::format(R"({{"name":{}",{},"run_type":"iteration","iterations":{}{})", open_name,
                    shared, result.iterations.value_or(1), own_figures(result));
    for (std::size_t i = 0; i < real.size(); ++i) {
      start_row();
      out_.write(description);
      out_.print_compiled(FMT_COMPILE(R"(,"repetition_index":{},"real_time":{},"cpu_time":{}}})"),
                          i, real[i], cpu[i]);
    }
    if (real.size() < 2) return;

    start_row();
    out_.print(R"({{"name":{}_mean",{},"run_type":"aggregate","aggregate_name":"mean",)"
               R"("aggregate_unit":"time","iterations":{},"real_time":{},"cpu_time":{}}})",
               open_name, shared, real.size(), stats::mean(real), stats::mean(cpu));
  }

 private:
  void start_row() { out_.write(std::exchange(started_, true) ? ",\n" : "\n"); }

  Output& out_;
  bool started_ = false;
};

}  // namespace

void write_gbench(const Report& report, const Style& /*style*/, Output& out) {
  Machine context = report.machine;
  context.erase("json_schema_version");
  if (report.partial) context["partial"] = "results are missing";
  context.erase("caches");
  // Bencher refuses a context without its list of caches.
  out.print("{{\"context\":{{\"caches\":[]{}{},\n\"benchmarks\":[", context.empty() ? "" : ",",
            json_of(context).substr(1));

  const Labels labels(report);
  UniqueNames names;
  GbenchRows rows(out);
  for (const Result& result : report.results) {
    if (has_time(result)) rows.add(names.claim(valid_utf8(labels.of(result))), result);
  }
  out.write("\n]}\n");
}

}  // namespace bench
