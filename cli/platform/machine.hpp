#pragma once

#include "results/report.hpp"

namespace bench {

// What the system tells of "os", "architecture", "cpu", "cores", "governor", "virtualisation" and
// "load".
Machine describe_machine();

}  // namespace bench
