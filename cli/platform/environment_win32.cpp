#include "platform/environment.hpp"

#include <cstdlib>

#include "platform/api_win32.hpp"

namespace bench {

void set_environment_variable(const std::string& name, const std::string& value) {
  _wputenv_s(widen(name).c_str(), widen(value).c_str());
}

}  // namespace bench
