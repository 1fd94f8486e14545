#include "report/function_names.hpp"

#include <algorithm>

namespace bench {
namespace {

// How many characters at `at` belong to the name of an operator, as the << of operator<< does.
std::size_t operator_length(std::string_view name, std::size_t at) {
  if (!name.substr(0, at).ends_with("operator")) return 0;
  if (name.substr(at).starts_with("()")) return 2;
  return std::min(name.find_first_not_of("<>=-", at), name.size()) - at;
}

// The place of the bracket that closes the one at `open`, or npos.
std::size_t closing_bracket(std::string_view name, std::size_t open) {
  const char close = name[open] == '<' ? '>' : ')';
  std::size_t depth = 0;
  for (std::size_t at = open; at < name.size(); ++at) {
    if (name[at] == name[open]) ++depth;
    if (name[at] == close && --depth == 0) return at;
  }
  return std::string_view::npos;
}

// Not so the brackets of Rust's <T as Trait>::f, or of Go's main.(*T).f.
bool takes_arguments(std::string_view before) {
  return !before.empty() && !before.ends_with('.') && !before.ends_with(':');
}

// Only the name of a template begins with one.
bool ends_return_type(std::string_view before, std::string_view after) {
  return after.starts_with(' ') && after.find('<') != after.npos && !before.starts_with('<') &&
         before.find('(') == before.npos && before.find("operator") == before.npos;
}

}  // namespace

std::string brief_function_name(std::string_view name) {
  constexpr std::size_t short_enough = 32;
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  if (name.size() <= short_enough) return std::string(name);

  std::string brief;
  for (std::size_t at = 0; at < name.size();) {
    if (name.substr(at).starts_with(anonymous)) {
      at += anonymous.size();
    } else if (ends_return_type(brief, name.substr(at))) {
      brief.clear();
      ++at;
    } else if (const std::size_t length = operator_length(name, at); length > 0) {
      brief += name.substr(at, length);
      at += length;
    } else if ((name[at] == '<' || name[at] == '(') && takes_arguments(brief)) {
      const std::size_t close = closing_bracket(name, at);
      if (close == std::string_view::npos) return std::string(name);
      brief.append(1, name[at]).append(close > at + 1 ? "…" : "").append(1, name[close]);
      at = close + 1;
    } else {
      brief += name[at++];
    }
  }
  return brief;
}

}  // namespace bench
