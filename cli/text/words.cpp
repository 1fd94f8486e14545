#include "text/words.hpp"

#include <utility>

#include "error.hpp"

namespace bench {

namespace {

// `bare` gets the characters that no quote or backslash protects.
std::vector<std::string> read_words(std::string_view text, std::string_view origin,
                                    bool backslash_escapes, std::string& bare) {
  const auto is_one_of = [](char c, std::string_view set) { return set.find(c) != set.npos; };
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && is_one_of(c, " \t\r\n")) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (c == '\\' && backslash_escapes && i + 1 < text.size() &&
        (quote == 0 || (quote == '"' && is_one_of(text[i + 1], "\"\\")))) {
      words.back() += text[++i];
    } else if (quote == 0 && is_one_of(c, "\"'")) {
      quote = c;
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else {
      words.back() += c;
      if (quote == 0) bare += c;
    }
  }
  if (quote != 0) throw Error(std::string(origin) + " has an unclosed " + quote + "; close it");
  return words;
}

}  // namespace

std::vector<std::string> split_words(std::string_view text, std::string_view origin,
                                     bool backslash_escapes) {
  std::string bare;
  return read_words(text, origin, backslash_escapes, bare);
}

std::optional<char> first_shell_operator(std::string_view text, std::string_view origin) {
  std::string bare;
  read_words(text, origin, !on_windows, bare);
  const std::size_t at = bare.find_first_of("|<>&;`");
  return at == std::string::npos ? std::nullopt : std::optional(bare[at]);
}

}  // namespace bench
