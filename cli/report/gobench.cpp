#include <fmt/ranges.h>

#include <locale>

#include "report/figures.hpp"
#include "report/setting.hpp"
#include "report/text.hpp"
#include "report/unique_names.hpp"
#include "report/wording.hpp"
#include "report/writers.hpp"
#include "results/names.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

std::string go_name(const Result& result, const Labels& labels) {
  constexpr std::size_t longest = 4096;  // benchstat stops at a line of 64 KiB
  std::string name = result.name;
  if (labels.needs_operand(result)) {
    name += fmt::format("/operand={}", fmt::join(split(result.operand, '/'), "_"));
  }
  name = shortened(one_word(name), longest);
  // A final -8 would be read as the number of processors.
  const std::size_t dash = name.find_last_not_of("0123456789");
  if (dash < name.size() - 1 && name[dash] == '-') name[dash] = '_';
  if (name.starts_with("Benchmark")) name.erase(0, std::string_view("Benchmark").size());
  // Go takes a lower-case letter here for prose, as in "Benchmarking".
  if (!name.empty()) name[0] = std::toupper(name[0], std::locale::classic());
  return "Benchmark" + name;
}

std::string go_figures(const Result& result) {
  std::string text;
  const auto add = [&](std::optional<double> value, double scale, std::string_view unit) {
    if (value) text += fmt::format("\t{} {}", *value / scale, unit);
  };
  add(figure_of(result.counters, "bytes_per_second"), 1e6, "MB/s");
  add(figure_of(result.metrics, "allocated_bytes"), 1, "B/op");
  add(figure_of(result.metrics, "allocations"), 1, "allocs/op");
  return text + '\n';
}

}  // namespace

// Everything but results goes on comment lines: benchstat compares only files whose configuration
// lines are equal.
void write_gobench(const Report& report, const Style& /*style*/, Output& out) {
  out.print("# {}\n", terminal_text(setting_text(report)));
  if (report.partial) out.write("# PARTIAL: results are missing\n");

  const Labels labels(report);
  UniqueNames names;
  for (const Result& result : report.results) {
    const std::string name = names.claim(go_name(result, labels));
    if (result.status != Status::ok) {
      out.print("# {} {}: {}\n", name, name_of(result.status), terminal_text(result.message));
      continue;
    }
    const std::string start = fmt::format("{}\t{}\t", name, result.iterations.value_or(1));
    const std::string figures = go_figures(result);
    for (const double sample : result.samples_ns) {
      out.print_compiled(FMT_COMPILE("{}{} ns/op{}"), start, sample, figures);
    }
  }
}

}  // namespace bench
