#pragma once

#include <map>
#include <string>
#include <variant>

namespace bench {

using Facts = std::map<std::string, std::variant<std::string, double>>;

// What the system tells of "os", "architecture", "cpu", "cores", "governor", "virtualisation" and
// "load".
Facts describe_machine();

}  // namespace bench
