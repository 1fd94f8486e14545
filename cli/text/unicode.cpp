#include "text/unicode.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/nowide/utf/utf.hpp>
#include <iterator>

namespace bench {

using Utf8 = boost::nowide::utf::utf_traits<char>;

char32_t take_code_point(std::string_view& text) {
  auto next = text.begin();
  const auto point = Utf8::decode(next, text.end());
  const bool is_valid = boost::nowide::utf::is_valid_codepoint(point);
  text.remove_prefix(is_valid ? static_cast<std::size_t>(next - text.begin()) : 1);
  return is_valid ? point : U'\uFFFD';
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  while (!text.empty()) points += take_code_point(text);
  return points;
}

std::string utf8_of(std::u32string_view text) {
  std::string bytes;
  for (const char32_t point : text) Utf8::encode(point, std::back_inserter(bytes));
  return bytes;
}

std::string valid_utf8(std::string_view text) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? std::string(text) : utf8_of(code_points(text));
}

std::string lower_case(std::string_view text) {
  return boost::algorithm::to_lower_copy(std::string(text), std::locale::classic());
}

}  // namespace bench
