#include "platform/environment.hpp"

#include <cstdlib>

#include "platform/system.hpp"

namespace bench {

void set_environment_variable(const std::string& name, const std::string& value) {
  _wputenv_s(to_path(name).c_str(), to_path(value).c_str());
}

}  // namespace bench
