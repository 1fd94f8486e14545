#include "import/list_title.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "import/text.hpp"

namespace bench::importing {
namespace {

std::string with_plain_brackets(std::string line) {
  for (const char* bracket : {"\uff08", "\uff3b", "\u3010"})
    boost::replace_all(line, bracket, " (");
  for (const char* bracket : {"\uff09", "\uff3d", "\u3011"}) boost::replace_all(line, bracket, ")");
  return line;
}

// In small letters and single spaces, with `_` between the words of `elapsedNs`.
std::string plain_title(std::string_view line) {
  std::string plain;
  for (const char c : trim(line)) {
    if (is_upper(c) && !plain.empty() && is_lower(plain.back())) plain += '_';
    if (!is_space(c) || !plain.ends_with(' ')) plain += is_space(c) ? ' ' : c;
  }
  return lower_case(plain);
}

std::string_view without_ends(std::string_view text, std::string_view marks) {
  text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

// As in `ms` or `ms/op`.
std::optional<double> unit_named(std::string_view text) {
  return nanoseconds_in(trim(text.substr(0, std::min(text.find('/'), text.find(" per ")))));
}

// What stands in the last brackets, or after `in`, where a title names its unit.
std::optional<std::string_view> stated_unit(std::string_view title) {
  if (title.ends_with(')') || title.ends_with(']')) {
    return without_ends(title.substr(title.find_last_of("([") + 1), ")] ");
  }
  const std::size_t space = title.rfind(' ');
  const std::string_view before = title.substr(0, space);
  if (space == std::string_view::npos || !(before == "in" || before.ends_with(" in"))) return {};
  return title.substr(space + 1);
}

// As in `ms`, `time_ms` or `time ms`, but not in `ops per s`, `wait 5 s` or `app -s`.
std::optional<double> closing_unit(std::string_view title) {
  const std::size_t start = title.find_last_of(" _") + 1;
  const std::string_view before = title.substr(0, start);
  const bool follows_number = before.ends_with(' ') && is_digit(before[before.size() - 2]);
  const bool is_divisor =
      before.ends_with("per ") || before.ends_with("per_") || before.ends_with("/ ");
  return follows_number || is_divisor ? std::nullopt : unit_named(title.substr(start));
}

// A word that tells of a unit, of time or of something else, outside the usual places.
bool hints_at_unit(std::string_view title) {
  static constexpr auto others = std::to_array<std::string_view>(
      {"per",   "req",  "requests", "items", "rate", "throughput", "speed", "bandwidth",
       "score", "hour", "hours",    "hrs",   "days", "cycles",     "ticks", "bytes",
       "kb",    "mb",   "gb",       "kib",   "mib",  "gib"});
  const auto ends_word = [](char c) {
    return c == ' ' || c == '_' || c == '(' || c == ')' || c == ',';
  };
  if (title == "min" || title.ends_with(" min") || title.ends_with("_min")) return true;
  std::string_view last;
  for (std::string_view word; !(word = take_word(title, ends_word)).empty(); last = word) {
    const bool is_rate =
        (word.size() <= 5 && word.ends_with("ps")) || word.ends_with("hz") ||
        (word.find('/') != word.npos && nanoseconds_in(word.substr(word.rfind('/') + 1)));
    const bool is_amount = !last.empty() && is_digit(last.back());
    const bool is_time = nanoseconds_in(word) && !is_amount && word != "second" && word != "us";
    if (is_rate || is_time || std::ranges::count(others, word) != 0) return true;
  }
  return false;
}

// By commas, semicolons or tabs; without those, by spaces.
std::size_t count_columns(std::string_view line) {
  const bool has_separators = line.find_first_of(",;\t") != std::string_view::npos;
  const auto ends_column = [&](char c) {
    return has_separators ? c == ',' || c == ';' || c == '\t' : c == ' ';
  };
  std::size_t columns = 0;
  for (std::string_view word; !(word = take_word(line, ends_column)).empty();) {
    const bool is_unit = word.starts_with('(') || word.starts_with('[') || nanoseconds_in(word);
    if (has_separators || !is_unit) ++columns;
  }
  return columns;
}

}  // namespace

void ListTitle::add_line(std::string_view text) {
  constexpr std::size_t longest = 10'000;  // a whole file may be one line
  const std::string line = with_plain_brackets(with_plain_spaces(text.substr(0, longest)));
  columns_ = count_columns(line);
  const std::string plain = plain_title(line);
  const std::string_view title = without_ends(plain, " \"':;,.");
  const auto stated = stated_unit(title);
  auto unit = stated ? unit_named(*stated) : closing_unit(title);
  // As in `ops_s`, where the underscore stands for a slash.
  const std::string_view before = title.substr(0, title.find_last_of(" _") + 1);
  if (!stated && unit == 1e9 && hints_at_unit(before)) unit.reset();
  if (unit && unit_ && unit != unit_) {
    throw Error(fmt::format("the title {} names a second unit; keep one", excerpt(line)));
  }
  if (unit) unit_ = unit;
  if (!unit && (stated || hints_at_unit(title))) doubtful_line_ = line;
}

void ListTitle::check_unit() const {
  if (unit_ || doubtful_line_.empty()) return;
  throw Error(
      fmt::format("the title {} leaves the unit in doubt; give times, not rates, under a title "
                  "such as \"time (s)\"",
                  excerpt(doubtful_line_)));
}

}  // namespace bench::importing
