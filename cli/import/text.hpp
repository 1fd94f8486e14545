#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "error.hpp"
#include "text/time_units.hpp"

// What the readers share.
namespace bench::importing {

// The content is of no format that we read.
struct UnknownKind : Error {
  UnknownKind();
};

Error error_on_line(std::size_t line, std::string_view message);

// The start of a piece of the input, quoted and safe to print on one line.
std::string excerpt(std::string_view text);

// UTF-8 without a byte-order mark.
std::string decode(std::string bytes);

std::string_view trim(std::string_view text);

// Removes the first line from `text` and returns it without its ending: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

// Removes the first word from `text`, and the separators before it. Empty at the end.
template <class IsSeparator>
std::string_view take_word(std::string_view& text, IsSeparator is_separator) {
  std::size_t begin = 0;
  while (begin < text.size() && is_separator(text[begin])) ++begin;
  std::size_t end = begin;
  while (end < text.size() && !is_separator(text[end])) ++end;
  const std::string_view word = text.substr(begin, end - begin);
  text.remove_prefix(end);
  return word;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) {
  return is_lower(c) || is_upper(c) || static_cast<unsigned char>(c) >= 0x80;
}
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// In place of Unicode's others, which a copy from a web page may bring.
std::string with_plain_spaces(std::string_view line);

// Removes a number from the start of `text`, whatever the locale.
std::optional<double> take_number(std::string_view& text);

// Finite and not negative.
bool is_time(double value);

}  // namespace bench::importing
