#include "report/delimited_row.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "report/text.hpp"
#include "report/units.hpp"
#include "text/split.hpp"

namespace bench {

bool DelimitedRow::begin_field(std::string_view heading) {
  if (std::exchange(started_, true)) out_.Put(static_cast<char>(delimiter_));
  if (is_header_) out_.write(heading);
  return !is_header_;
}

void DelimitedRow::text(std::string_view heading, std::string_view value) {
  if (!begin_field(heading) || value.empty()) return;
  const std::string safe = terminal_text(value);
  // A spreadsheet runs a field that starts like a formula, even a quoted one. TSV has no quoting,
  // but its readers take a first quotation mark for it.
  const std::size_t sign = safe.find_first_of(delimiter_ == Delimiter::tab ? "=+-@\"" : "=+-@");
  const auto* guard = sign != std::string::npos && sign == safe.find_first_not_of(' ') ? "'" : "";
  if (delimiter_ == Delimiter::tab) return out_.print("{}{}", guard, safe);
  out_.print("\"{}{}\"", guard, fmt::join(split(safe, '"'), "\"\""));
}

void DelimitedRow::number(std::string_view heading, std::optional<double> value) {
  if (!begin_field(heading) || !value || std::isnan(*value)) return;
  if (delimiter_ == Delimiter::tab) return out_.write(plain_number_text(*value));
  out_.print("{}", *value);
}

void DelimitedRow::interval(std::string_view low, std::string_view high,
                            const std::optional<stats::Interval>& value) {
  number(low, value ? std::optional(value->low) : std::nullopt);
  number(high, value ? std::optional(value->high) : std::nullopt);
}

void write_changes(const History& history, Delimiter delimiter, Output& out) {
  const auto write_row = [&](bool is_header, const History::Change& change,
                             std::string_view verdict) {
    const History::Commit none;
    const History::Commit& commit = is_header ? none : history.commits[change.commit];
    DelimitedRow row(out, delimiter, is_header);
    row.text("name", change.name);
    row.text("commit", commit.hash);
    row.text("from", is_header ? "" : history.commits[change.from].hash);
    row.number("ratio", change.ratio);
    row.interval("ratio_low", "ratio_high", change.interval);
    row.text("verdict", verdict);
    row.text("subject", commit.subject);
    row.end();
  };
  write_row(true, {}, "");
  for (const auto& step : history.steps)
    write_row(false, step, step.ratio > 1 ? "slower" : "faster");
  for (const auto& range : history.open) write_row(false, range, "open");
}

}  // namespace bench
