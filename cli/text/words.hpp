#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/system.hpp"

namespace bench {

// Splits at white space outside quotes, as a shell does, and expands nothing. On Windows a
// backslash belongs to a path. `origin` names the text in an Error.
std::vector<std::string> split_words(std::string_view text, std::string_view origin,
                                     bool backslash_escapes = !on_windows);

// A pipe, a redirection or the like outside quotes, which only a shell would act on.
std::optional<char> first_shell_operator(std::string_view text, std::string_view origin);

}  // namespace bench
