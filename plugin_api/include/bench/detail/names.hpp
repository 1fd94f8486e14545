// The VALUE in the name "family/VALUE".
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>

namespace bench::detail {

template <class Value>
std::string value_name(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return std::to_string(+static_cast<std::underlying_type_t<Value>>(value));
  } else if constexpr (std::is_integral_v<Value>) {
    return std::to_string(+value);
  } else if constexpr (std::is_floating_point_v<Value>) {
    char text[32];
    std::snprintf(text, sizeof text, "%.*g", sizeof value > 4 ? 15 : 6, static_cast<double>(value));
    return text;
  } else {
    static_assert(std::is_constructible_v<std::string, Value>,
                  "a sweep takes numbers or strings; name other values yourself with bench::add");
    return std::string(value);
  }
}

// Takes the first type off a list as it was spelled. The compiler's own names for types would
// differ between compilers, and so would not match in a comparison.
inline std::string take_type_name(std::string_view& list) {
  int brackets = 0;
  int angles = 0;
  std::size_t end = 0;
  for (; end < list.size() && (list[end] != ',' || brackets != 0 || angles != 0); ++end) {
    const char c = list[end];
    if (c == '(' || c == '[') ++brackets;
    if (c == ')' || c == ']') --brackets;
    if (list.substr(end, 2) == "<<") {
      ++end;
    } else if (brackets == 0 && (c == '<' || c == '>')) {
      angles += c == '<' ? 1 : -1;
    }
  }
  const std::string name(list.substr(0, end));
  const std::size_t next = list.find_first_not_of(", ", end);
  list.remove_prefix(next != std::string_view::npos ? next : list.size());
  return name.substr(0, name.find_last_not_of(' ') + 1);
}

}  // namespace bench::detail
