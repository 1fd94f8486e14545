#pragma once

#include <string_view>

namespace bench {

// `*` is any text, `?` any character, and `[a-z]` or `[!a-z]` one of a set or not of it.
bool glob_matches(std::string_view pattern, std::string_view text);

// What is left of a matching text without the pattern's literal beginning and end.
std::string_view wildcard_part(std::string_view pattern, std::string_view text);

}  // namespace bench
