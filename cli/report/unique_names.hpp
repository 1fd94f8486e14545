#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

namespace bench {

// Other tools pool or drop entries of equal name, so a repeat gets #2, #3 and so on.
class UniqueNames {
 public:
  std::string claim(const std::string& name) {
    std::size_t& uses = uses_[name];
    if (++uses == 1) return name;
    return claim(name + '#' + std::to_string(uses));
  }

 private:
  std::unordered_map<std::string, std::size_t> uses_;
};

}  // namespace bench
