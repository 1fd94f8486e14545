#include "import/number_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include "error.hpp"
#include "import/list_title.hpp"
#include "import/text.hpp"
#include "results/limits.hpp"

namespace bench::importing {
namespace {

// Text that goes on for longer before its first number is no list.
constexpr std::size_t max_title_lines = 10;

// Quotes and brackets come with lists that a spreadsheet, Python or jq has printed.
constexpr auto ends_group = [](char c) {
  return is_space(c) || c == ';' || c == '"' || c == '[' || c == ']';
};
constexpr auto ends_value = [](char c) { return ends_group(c) || c == ','; };

std::size_t leading_digits(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

// What spreadsheets and scripts write in place of a number.
bool is_missing_value(std::string_view word) {
  static constexpr auto words =
      std::to_array<std::string_view>({"n/a", "N/A", "NA", "null", "NULL", "None", "#N/A", "#NAME?",
                                       "#DIV/0!", "#VALUE!", "#REF!", "#NUM!"});
  return std::ranges::count(words, word) > 0;
}

std::string_view without_comment(std::string_view line) {
  const std::size_t comment = std::min(line.find('#'), line.size());
  return trim(is_missing_value(trim(line.substr(comment))) ? line : line.substr(0, comment));
}

bool starts_with_full_width_digit(std::string_view text) {
  return text >= "\uff10" && text < "\uff1a";
}

// A line of numbers with a slip in it must be refused, and not skipped as a title.
bool is_title(std::string_view line, bool is_first) {
  if (is_missing_value(line) || starts_with_full_width_digit(line)) return false;
  if (is_first && leading_digits(line) == 4 && line.substr(4).starts_with('-'))
    return true;  // a date
  // "Run 2" is a title, but "4 warmup", "times: 4" and "real 0.52" may hold a time.
  const bool may_be_numbered =
      is_first && is_letter(line.front()) && line.find_first_of(".:") == std::string_view::npos;
  std::size_t numbers = 0;
  std::size_t words = 0;
  bool has_digit = false;
  for (std::string_view word; !(word = take_word(line, ends_value)).empty();) {
    std::string_view rest = word;
    has_digit |= std::ranges::any_of(word, is_digit);
    if (take_number(rest) && (rest.empty() || nanoseconds_in(rest))) {
      ++numbers;
    } else if (is_letter(word.front()) && !nanoseconds_in(word)) {
      ++words;
    }
  }
  if (words == 0) return !has_digit && numbers == 0;
  return words > numbers || (words == numbers && may_be_numbered);
}

// Removes the whole part of a number from `text`, with any thousands that `mark` sets off, and
// returns how many marks it had.
std::size_t take_thousands(std::string_view& text, char mark) {
  const std::size_t digits = leading_digits(text);
  text.remove_prefix(digits);
  std::size_t marks = 0;
  while (digits >= 1 && digits <= 3 && text.starts_with(mark) &&
         leading_digits(text.substr(1)) == 3) {
    text.remove_prefix(4);
    ++marks;
  }
  return marks;
}

// Whether `text` is also one number, such as 1,5 or 1.234,5.
bool has_decimal_comma(std::string_view text) {
  take_thousands(text, '.');
  return text.starts_with(',') && text.find_first_of(",.", 1) == std::string_view::npos;
}

// Whether `text` is also one number, such as 1,234.5.
bool has_thousands(std::string_view text, char mark) {
  return take_thousands(text, mark) > 0 && text.find(mark) == std::string_view::npos;
}

Error two_readings(std::string_view text) {
  return Error{
      fmt::format("{} could be one number or several; write numbers like 1234.5, and put "
                  "a comma and a space between them",
                  excerpt(text))};
}

Error several_columns() {
  return Error{"this is a table with several columns; keep only the column of times"};
}

class ListReader {
 public:
  // The usual line, which needs none of the checks. Returns whether it is one.
  bool add_lone_number(std::string_view line) {
    const auto value = take_number(line);
    if (!value || !line.empty() || !is_time(*value)) return false;
    check_sample_count(times_.size() + 1);
    times_.push_back(*value * unit_);
    note_row(1, *value);
    return true;
  }

  void add_comment(std::string_view text) {
    if (times_.empty()) title_.add_line(trim(text));
    unit_ = title_.unit().value_or(unit_);
  }

  void add_line(std::string_view line, bool is_last) {
    if (line == "{" || line.starts_with("{\"")) {
      throw Error("JSON starts here, after other text; remove that text");
    }
    if (times_.empty() && is_title(line, title_lines_ == 0)) return add_title(line);
    if (const auto unit = nanoseconds_in(line); unit && is_last && !has_units_) {
      for (double& time : times_) time = time / unit_ * *unit;
      has_units_ = true;
      return;
    }
    line = without_position(line);
    if (leading_digits(line) < 3 && has_thousands(line, ' ')) throw two_readings(line);
    check_commas(line, is_last && times_.empty());
    const std::size_t first = times_.size();
    add_values(line);
    if (times_.size() > first) note_row(times_.size() - first, times_[first] / unit_);
  }

  std::vector<double> finish() {
    if (times_.empty()) throw UnknownKind();
    if ((rows_ >= 2 && fits_header_) || (rows_ >= 3 && numbered_)) throw several_columns();
    if (!has_units_) title_.check_unit();
    if (!std::ranges::all_of(times_, is_time)) throw Error("a time is too large; check the units");
    return std::move(times_);
  }

 private:
  void add_title(std::string_view line) {
    if (++title_lines_ > max_title_lines) throw UnknownKind();
    add_comment(line);
  }

  // R begins each line with the position of its first value.
  std::string_view without_position(std::string_view line) const {
    if (!line.starts_with('[')) return line;
    const std::string position = fmt::format("[{}] ", times_.size() + 1);
    return line.starts_with(position) ? trim(line.substr(position.size())) : line;
  }

  void check_commas(std::string_view line, bool is_whole_list) {
    if (commas_separate_ || line.find(',') == std::string_view::npos) return;
    for (std::string_view rest = line, group; !(group = take_word(rest, ends_group)).empty();) {
      while (group.starts_with(',')) group.remove_prefix(1);
      while (group.ends_with(',')) group.remove_suffix(1);
      const auto commas = std::ranges::count(group, ',');
      if (commas == 0) continue;
      // A file of nothing but 100,200,300 is far more likely three samples than one.
      const bool is_row = is_whole_list && commas > 1;
      if (has_decimal_comma(group) || (has_thousands(group, ',') && !is_row)) {
        throw two_readings(group);
      }
      commas_separate_ = true;
      return;
    }
  }

  // A unit belongs to the number before it or, if it is the only one and ends the line, to all.
  void add_values(std::string_view line) {
    const std::size_t first = times_.size();
    std::size_t scaled = first;
    const auto scale_until = [&](std::size_t end, double unit) {
      for (; scaled < end; ++scaled) times_[scaled] *= unit;
    };
    for (std::string_view word; !(word = take_word(line, ends_value)).empty();) {
      std::string_view suffix = word;
      const auto value = take_number(suffix);
      const auto unit = suffix.empty() ? std::nullopt : nanoseconds_in(suffix);
      const bool lacks_number = !value && scaled == times_.size();
      if ((value && !is_time(*value)) || (!suffix.empty() && !unit) || lacks_number) {
        refuse(word);
      }
      if (value) {
        check_sample_count(times_.size() + 1);
        times_.push_back(*value);
      }
      if (!unit) continue;
      has_units_ = true;
      if (scaled != first || !std::ranges::all_of(line, ends_value)) {
        scale_until(times_.size() - 1, unit_);
      }
      scale_until(times_.size(), *unit);
    }
    scale_until(times_.size(), unit_);
  }

  [[noreturn]] void refuse(std::string_view word) const {
    const bool is_text = std::ranges::none_of(word, is_digit);
    if (is_text && title_.columns() > 1 && !times_.empty() && rows_ == 0) throw several_columns();
    // Prose or a log, rather than a list under a title.
    if (times_.empty() && title_lines_ > 2) throw UnknownKind();
    throw Error(
        fmt::format("{} is not a time; write a number, 0 or more, with ns, us, ms or s "
                    "after it if you like{}",
                    excerpt(word), rows_ == 0 ? ", or put # before a title" : ""));
  }

  void note_row(std::size_t values, double first_value) {
    if (rows_ == 0) first_row_number_ = first_value;
    fits_header_ &= values > 1 && values == title_.columns();
    numbered_ &= values > 1 && first_value == first_row_number_ + static_cast<double>(rows_);
    ++rows_;
  }

  std::vector<double> times_;
  double unit_ = 1e6;
  bool has_units_ = false;
  bool commas_separate_ = false;
  ListTitle title_;
  std::size_t title_lines_ = 0;

  // Signs of a table, whose other columns must not count as times.
  std::size_t rows_ = 0;
  double first_row_number_ = 0;
  bool fits_header_ = true;
  bool numbered_ = true;
};

}  // namespace

std::vector<double> read_number_list(std::string_view text) {
  ListReader reader;
  while (!text.empty() && ends_value(text.back())) text.remove_suffix(1);
  for (std::size_t number = 1; !text.empty(); ++number) {
    try {
      std::string_view line = take_line(text);
      if (reader.add_lone_number(line)) continue;
      const std::string_view values = without_comment(line);
      if (!std::ranges::all_of(values, ends_value)) {
        reader.add_line(values, text.empty());
      } else if (const auto mark = line.find('#'); mark != std::string_view::npos) {
        reader.add_comment(line.substr(mark + 1));
      }
    } catch (const UnknownKind&) {
      throw;
    } catch (const Error& error) {
      throw error_on_line(number, error.what());
    }
  }
  return reader.finish();
}

}  // namespace bench::importing
