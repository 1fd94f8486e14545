#include "commands/operands/glob.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "text/unicode.hpp"

namespace bench {
namespace {

bool is_in_set(std::string_view set, char32_t character) {
  while (!set.empty()) {
    const auto first = take_code_point(set);
    auto last = first;
    if (set.size() > 1 && set[0] == '-') {
      set.remove_prefix(1);
      last = take_code_point(set);
    }
    if (first <= character && character <= last) return true;
  }
  return false;
}

// Takes one element, which is not a star, from the pattern.
bool take_match(std::string_view& pattern, char32_t character) {
  const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const std::size_t start = negated ? 2 : 1;
  const auto end = pattern[0] == '[' ? pattern.find(']', start + 1) : std::string_view::npos;
  if (end == std::string_view::npos) {
    const auto element = take_code_point(pattern);
    return element == '?' || element == character;
  }
  const auto set = pattern.substr(start, end - start);
  pattern.remove_prefix(end + 1);
  return is_in_set(set, character) != negated;
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view text) {
  // Only the last star ever needs to take more.
  std::optional<std::pair<std::string_view, std::string_view>> after_star;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = {pattern, text};
    } else if (pattern.empty() || !take_match(pattern, take_code_point(text))) {
      if (!after_star) return false;
      take_code_point(after_star->second);
      pattern = after_star->first;
      text = after_star->second;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

std::string_view wildcard_part(std::string_view pattern, std::string_view text) {
  const auto first = pattern.find_first_of("*?[");
  const auto last = pattern.find_last_of("*?]");
  if (first == std::string_view::npos || last == std::string_view::npos) return text;
  text.remove_prefix(std::min(first, text.size()));
  text.remove_suffix(std::min(pattern.size() - last - 1, text.size()));
  return text;
}

}  // namespace bench
