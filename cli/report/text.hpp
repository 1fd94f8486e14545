#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "text/unicode.hpp"

// Names and messages come from plugins and files. These functions keep them text.
namespace bench {

// One line of UTF-8, in which whatever would steer a terminal or reorder the line is spelt out, as
// in \n, \x1b or \u202e.
std::string terminal_text(std::string_view text);

// The same, for an element or a double-quoted attribute of XML or HTML.
std::string markup_text(std::string_view text);

// The same, for HTML, where a long name may break between its parts but not within one.
std::string breakable_markup(std::string_view text);

// As terminal_text, with an underscore for each of Unicode's spaces.
std::string one_word(std::string_view text);

// In a terminal's columns.
std::size_t display_width(std::string_view text);

// Cuts out the middle, since the names of a suite often differ only at one end.
std::string shortened(std::string_view text, std::size_t width);

// Breaks at spaces and indents the later lines. A longer word stays whole; a width of 0 is no
// limit.
std::string wrapped(std::string_view text, std::size_t width, std::size_t indent);

}  // namespace bench
