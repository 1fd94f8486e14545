#include <algorithm>

#include "commands/commands.hpp"
#include "commands/outcome.hpp"
#include "compile/compile.hpp"
#include "error.hpp"
#include "platform/system.hpp"

namespace bench {

int build(const Options& options) {
  if (!options.output) {
    throw Error("`bench build` needs the plugin's name, as in -o tests" +
                std::string(plugin_extension));
  }
  refuse_overwriting(*options.output, options.operands);
  std::vector<std::filesystem::path> sources(options.operands.size());
  std::ranges::transform(options.operands, sources.begin(), to_path);
  compile_plugin(sources, to_path(*options.output), options.compiler_flags);
  return success;
}

}  // namespace bench
