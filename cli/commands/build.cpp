#include "commands/commands.hpp"
#include "commands/operands/revisions.hpp"
#include "commands/outcome.hpp"
#include "compile/compile.hpp"
#include "error.hpp"
#include "platform/system.hpp"

namespace bench {

int build(const CommandOptions& options) {
  if (options.outputs.size() != 1) {
    throw Error("`bench build` needs one name for the plugin, as in -o tests" +
                std::string(plugin_extension));
  }
  refuse_overwriting(options.outputs[0], options.operands);
  const auto requests = prepare_operands(options).requests;
  const std::filesystem::path& folder = requests[0].source.folder;
  std::vector<std::filesystem::path> sources;
  for (const auto& [source, pattern] : requests) {
    if (source.folder != folder) throw Error("name the same revision for all the sources, or none");
    sources.push_back(to_path(source.file + (pattern ? ":" + *pattern : "")));
  }
  const auto output = to_path(options.outputs[0]);
  compile_plugin(sources, folder.empty() ? output : absolute(output), options.compiler_flags,
                 folder);
  return success;
}

}  // namespace bench
