#pragma once

#include <string>
#include <string_view>

namespace bench {

// A long name loses its return type, template arguments and parameters: std::vector<…>::insert(…).
std::string brief_function_name(std::string_view name);

}  // namespace bench
