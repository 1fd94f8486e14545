#pragma once

#include <string>
#include <string_view>

// Text is UTF-8 everywhere, and is decoded only here.
namespace bench {

// Bytes that are not UTF-8 become U+FFFD.
std::u32string code_points(std::string_view text);
std::string utf8_of(std::u32string_view text);
std::string valid_utf8(std::string_view text);

// Removes the first character from a text that is not empty.
char32_t take_code_point(std::string_view& text);

// Of ASCII letters, whatever the locale.
std::string lower_case(std::string_view text);

}  // namespace bench
