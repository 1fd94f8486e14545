#include "import/list_title.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <vector>

#include "import/text.hpp"

namespace bench::importing {
namespace {

struct TitleWord {
  std::string_view before;  // all of the line
  std::string_view text;
};

std::string with_plain_brackets(std::string line) {
  for (const char* bracket : {"\uff08", "\uff3b", "\u3010"})
    boost::replace_all(line, bracket, " (");
  for (const char* bracket : {"\uff09", "\uff3d", "\u3011"}) boost::replace_all(line, bracket, ")");
  return line;
}

// Runs of letters; `elapsedNs` is two.
std::vector<TitleWord> title_words(std::string_view line) {
  const auto is_in_word = [](char c) { return is_letter(c) || c == '\''; };
  std::vector<TitleWord> words;
  for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
    end = start + 1;
    if (!is_in_word(line[start])) continue;
    while (end < line.size() && is_in_word(line[end]) &&
           !(is_lower(line[end - 1]) && is_upper(line[end]))) {
      ++end;
    }
    words.push_back({line.substr(0, start), line.substr(start, end - start)});
  }
  return words;
}

// Not in "with a 5 s timeout", "Second run" or "US east".
bool may_be_the_unit(const TitleWord& word, bool is_last) {
  const std::string_view before = trim(word.before);
  if ((!before.empty() && is_digit(before.back())) || lower_case(word.text) == "second") {
    return false;
  }
  return is_last || word.text.size() > 2 || std::ranges::none_of(word.text, is_upper);
}

bool is_divisor(const TitleWord& word) {
  const std::string before = lower_case(trim(word.before));
  return before.ends_with('/') || before.ends_with("per") || before.ends_with("per_");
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
  const auto words = title_words(line);
  for (const TitleWord& word : words) {
    const auto unit = nanoseconds_in(word.text);
    const bool is_last = &word == &words.back();
    if ((is_last && lower_case(word.text) == "min") || (unit && is_divisor(word))) {
      doubtful_line_ = line;
    } else if (unit && may_be_the_unit(word, is_last)) {
      unit_ = unit;
      return;
    }
  }
}

void ListTitle::check_unit() const {
  if (unit_ || doubtful_line_.empty()) return;
  throw Error(
      fmt::format("the title {} leaves the unit in doubt; give times, not rates, under a title "
                  "such as \"time (s)\"",
                  excerpt(doubtful_line_)));
}

}  // namespace bench::importing
