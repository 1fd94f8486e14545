#pragma once

#include <string>

namespace bench {

// For this program and the children that it starts from now on. An empty value removes it.
void set_environment_variable(const std::string& name, const std::string& value);

}  // namespace bench
