#include "platform/process.hpp"

#include <fstream>
#include <sstream>

#include "platform/system.hpp"
#include "platform/temporary.hpp"

namespace bench {

std::optional<std::string> ask(const std::vector<std::string>& command,
                               const std::filesystem::path& folder, bool is_quiet) {
  const TemporaryFolder scratch;
  const auto output = scratch.path() / "output";
  if (run_command(Command{.argv = command,
                          .folder = folder,
                          .output = output,
                          .errors = is_quiet ? null_device : ""}) != 0)
    return std::nullopt;
  std::ostringstream stream;
  stream << std::ifstream(output, std::ios::binary).rdbuf();
  std::string text = stream.str();
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace bench
