#include "platform/system.hpp"

#include "text/split.hpp"

namespace bench {

std::optional<std::filesystem::path> find_on_path(std::string_view program) {
  const std::string path = environment_variable("PATH").value_or("");
  for (const std::string_view folder : split(path, on_windows ? ';' : ':')) {
    std::error_code absent;
    auto file = canonical(to_path(folder) / to_path(program) += on_windows ? ".exe" : "", absent);
    if (!absent && is_regular_file(file)) return file;
  }
  return std::nullopt;
}

}  // namespace bench
