#include "import/import.hpp"

#include <fmt/format.h>

#include <utility>

#include "error.hpp"
#include "import/bench_json.hpp"
#include "import/catch2_xml.hpp"
#include "import/gbench_json.hpp"
#include "import/go_text.hpp"
#include "import/hyperfine_json.hpp"
#include "import/json.hpp"
#include "import/nanobench_json.hpp"
#include "import/number_list.hpp"
#include "import/text.hpp"

namespace bench {
namespace importing {
namespace {

std::string stem_of(std::string_view file) {
  file.remove_prefix(file.find_last_of("/\\") + 1);
  const std::size_t dot = file.rfind('.');
  return std::string(dot == 0 ? file : file.substr(0, dot));
}

Report read_json(std::string text) {
  // The key that names a format may come last, so every reader sees the rows as they pass.
  GbenchJsonReader gbench;
  NanobenchJsonReader nanobench;
  HyperfineJsonReader hyperfine;
  BenchJsonReader ours;
  const Json root = parse_json(std::move(text), [&](const Row& row) {
    return gbench.take(row) || nanobench.take(row) || hyperfine.take(row) || ours.take(row);
  });
  if (auto report = ours.finish(root)) return std::move(*report);
  if (auto report = gbench.finish(root)) return std::move(*report);
  if (auto report = nanobench.finish()) return std::move(*report);
  if (auto report = hyperfine.finish(root)) return std::move(*report);
  throw UnknownKind();
}

// What these tools print for people is rounded, and has no samples.
void refuse_printed_table(std::string_view text) {
  const std::string_view start = text.substr(0, 4096);
  if (start.find("CPU   Iterations") != std::string_view::npos) {
    throw Error(
        "this is Google Benchmark's table; record with --benchmark_out=FILE.json or, for "
        "--read-times, --benchmark_format=json");
  }
  if (start.find("benchmark name  ") != std::string_view::npos)
    throw Error("this is Catch2's table; record with --reporter xml");
  if (start.find("|    err% |") != std::string_view::npos)
    throw Error(
        "this is nanobench's table; turn it off with output(nullptr), and render "
        "templates::json()");
  if (start.find("Time (mean ") != std::string_view::npos) {
    throw Error("this is hyperfine's summary; record with --export-json FILE");
  }
  if (start.find(". Clock: ") != std::string_view::npos ||
      start.find(",mean_ns,stddev_ns,") != std::string_view::npos) {
    throw Error("this is a report of bench's without the samples; record with -o FILE.json");
  }
}

Report read_text(std::string text, std::string_view file) {
  if (text.find('\0') != std::string::npos) throw UnknownKind();
  if (trim(text).empty()) throw Error("it is empty; check the command that should have written it");
  if (const auto printed = text_of_go_events(trim(text))) {
    if (auto report = read_go_text(*printed)) return std::move(*report);
    throw Error("`go test` ran no benchmark; add -bench .");
  }
  if (trim(text).starts_with('{')) return read_json(std::move(text));
  if (trim(text).starts_with('<')) return read_catch2_xml(text);
  if (auto report = read_go_text(text)) return std::move(*report);
  refuse_printed_table(text);
  Report report;
  report.results.push_back({.name = stem_of(file), .samples_ns = read_number_list(text)});
  return report;
}

}  // namespace
}  // namespace importing

void check_recorded_size(std::uintmax_t bytes, std::string_view file) {
  if (bytes <= max_recorded_bytes) return;
  throw Error(fmt::format("{}: larger than the limit of {} MiB for recorded times; split it", file,
                          max_recorded_bytes >> 20));
}

Report import_report(std::string bytes, std::string_view file) {
  check_recorded_size(bytes.size(), file);
  try {
    Report report = importing::read_text(importing::decode(std::move(bytes)), file);
    for (Result& result : report.results) {
      if (result.operand.empty()) result.operand = file;
    }
    return report;
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file, error.what()));
  }
}

}  // namespace bench
