#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "text/split.hpp"

namespace bench {
namespace {

bool is_printable_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

bool is_control(char32_t c) { return c < 0x20 || (c >= 0x7f && c <= 0x9f); }

bool is_unicode_space(char32_t c) {
  return c == ' ' || c == 0xa0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x202f ||
         c == 0x205f || c == 0x3000;
}

// Marks of direction, line separators, and the two code points that XML forbids.
bool disturbs_layout(char32_t c) {
  return c == 0x61c || c == 0x200e || c == 0x200f || (c >= 0x2028 && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

std::string spelling_of(char32_t c) {
  if (c == '\n') return "\\n";
  if (c == '\r') return "\\r";
  if (c == '\t') return "\\t";
  if (is_control(c)) return fmt::format("\\x{:02x}", std::uint32_t{c});
  if (disturbs_layout(c)) return fmt::format("\\u{:04x}", std::uint32_t{c});
  return utf8_of({&c, 1});
}

std::size_t columns_of(char32_t c) {
  if (c < 0x300) return 1;
  const bool combines = c < 0x370 || (c >= 0x200b && c <= 0x200d) || c == 0x3099 || c == 0x309a ||
                        (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
  if (combines) return 0;
  // fmt knows which characters are wide, and tells through its padding.
  const std::string character = utf8_of({&c, 1});
  return fmt::formatted_size("{:2}", character) == character.size() ? 2 : 1;
}

// How many of these code points fit into `room` columns.
template <class Iterator>
std::size_t fitting(Iterator first, Iterator last, std::size_t room) {
  std::size_t count = 0;
  for (; first != last && columns_of(*first) <= room; ++first, ++count) room -= columns_of(*first);
  return count;
}

}  // namespace

std::string terminal_text(std::string_view text) {
  if (is_printable_ascii(text)) return std::string(text);
  std::string safe;
  for (const char32_t c : code_points(text)) safe += spelling_of(c);
  return safe;
}

std::string markup_text(std::string_view text) {
  std::string safe;
  for (const char c : terminal_text(text)) {
    const std::size_t special = std::string_view("&<>\"").find(c);
    if (special == std::string_view::npos) {
      safe += c;
    } else {
      safe += std::array{"&amp;", "&lt;", "&gt;", "&quot;"}[special];
    }
  }
  return safe;
}

std::string breakable_markup(std::string_view text) {
  constexpr std::string_view joints = "/_:,<(";
  constexpr std::size_t shortest_part = 4;
  std::string safe;
  std::size_t start = 0;
  for (std::size_t at = shortest_part; at + shortest_part <= text.size(); ++at) {
    const bool follows_joint = joints.find(text[at - 1]) != std::string_view::npos &&
                               joints.find(text[at]) == std::string_view::npos;
    if (!follows_joint || at - start < shortest_part) continue;
    safe += markup_text(text.substr(start, at - start)) + "<wbr>";
    start = at;
  }
  return safe + markup_text(text.substr(start));
}

std::string one_word(std::string_view text) {
  std::u32string word = code_points(terminal_text(text));
  std::ranges::replace_if(word, is_unicode_space, U'_');
  return utf8_of(word);
}

std::size_t display_width(std::string_view text) {
  if (is_printable_ascii(text)) return text.size();
  std::size_t width = 0;
  for (const char32_t c : code_points(text)) width += columns_of(c);
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  const std::u32string all = code_points(text);
  const std::size_t room = std::max<std::size_t>(width, 1) - 1;
  const std::size_t head = fitting(all.begin(), all.end(), room / 2);
  const std::size_t tail = fitting(all.rbegin(), all.rend(), room - room / 2);
  return utf8_of(all.substr(0, head) + U'…' + all.substr(all.size() - tail));
}

std::string wrapped(std::string_view text, std::size_t width, std::size_t indent) {
  if (width == 0) return std::string(text);
  std::string lines;
  std::size_t column = 0;
  for (const std::string_view word : split(text, ' ')) {
    const std::size_t needed = display_width(word);
    if (column > indent && column + needed > width) {
      lines.back() = '\n';
      lines.append(indent, ' ');
      column = indent;
    }
    lines.append(word).push_back(' ');
    column += needed + 1;
  }
  lines.pop_back();
  return lines;
}

}  // namespace bench
