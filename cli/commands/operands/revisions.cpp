#include "commands/operands/revisions.hpp"

#include <optional>

#include "commands/operands/trees.hpp"
#include "error.hpp"
#include "platform/system.hpp"

namespace bench {
namespace {

Requests requests_against_base(const CommandOptions& options) {
  if (options.operands.size() != 1) {
    throw Error("with --base, give one operand, as in `bench compare --base main tests.cpp`");
  }
  Trees trees(options);
  const std::string& revision = *options.base;
  const std::string commit = trees.repository.fork_point(revision);
  const bool has_name = revision != commit && trees.repository.commit_of(revision) == commit;
  const Operand operand = operand_from(options.operands[0], options);
  Request subject = trees.in_snapshot(operand);
  return {{trees.at_commit(operand, commit, has_name ? revision : commit.substr(0, 12)),
           std::move(subject)},
          commit};
}

// Of the @ that begins the revision. A file that is there has none, and neither has a folder.
std::size_t revision_start(const std::string& file) {
  if (std::error_code unknown; exists(to_path(file), unknown)) return std::string::npos;
  std::size_t start = file.find('@', 1);
  while (start != std::string::npos && file.find('/', start) != std::string::npos &&
         is_directory(to_path(file.substr(0, file.find('/', start))))) {
    start = file.find('@', start + 1);
  }
  return start;
}

}  // namespace

Operand operand_from(const std::string& text, const CommandOptions& options) {
  return options.has_commands ? Operand{text} : split_operand(text);
}

Requests prepare_operands(const CommandOptions& options) {
  if (options.base) return requests_against_base(options);
  Requests prepared;
  if (!options.has_commands) prepared.requests = requests_for(options.operands);
  std::optional<Trees> trees;
  for (Request& request : prepared.requests) {
    const std::string file = request.source.file;
    const std::size_t at = revision_start(file);
    if (at == std::string::npos) continue;
    if (!trees) trees.emplace(options);
    const std::string revision = file.substr(at + 1);
    request = trees->at_commit({file.substr(0, at), request.pattern},
                               trees->repository.commit_of(revision), revision);
  }
  for (const std::string& line : options.operands) {
    if (options.has_commands) prepared.requests.push_back({{line, line}});
  }
  if (options.build_command && !trees) {
    throw Error("--build is for revisions; name one, as in --base main or FILE@main");
  }
  for (Request& request : prepared.requests) {
    if (!options.build_command || !request.source.folder.empty()) continue;
    request = trees->in_snapshot({request.source.file, request.pattern});
  }
  return prepared;
}

}  // namespace bench
