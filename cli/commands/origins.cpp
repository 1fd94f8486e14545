#include "commands/origins.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>

#include "compile/compile.hpp"
#include "platform/process.hpp"
#include "platform/producer.hpp"
#include "platform/system.hpp"
#include "text/split.hpp"
#include "text/words.hpp"

namespace bench {
namespace {

std::string without_paths(std::vector<std::string> flags) {
  std::erase_if(flags, [](const std::string& flag) {
    return flag.find_first_of("/\\") != std::string::npos || flag == "-I" || flag == "-L" ||
           flag == "-isystem";
  });
  return fmt::format("{}", fmt::join(flags, " "));
}

bool is_in_a_repository(std::filesystem::path folder) {
  std::error_code unknown;
  while (!exists(folder / ".git", unknown) && folder.has_relative_path())
    folder = folder.parent_path();
  return exists(folder / ".git", unknown) && find_on_path("git");
}

// What is checked out in that folder.
void add_commit(Origin& origin, const std::filesystem::path& folder) {
  if (!is_in_a_repository(folder)) return;
  const auto status = ask({"git", "--no-optional-locks", "status", "--porcelain=v2", "--branch",
                           "--no-ahead-behind", "--untracked-files=no"},
                          folder, true)
                          .value_or("");
  constexpr std::string_view commit_heading = "# branch.oid ";
  for (const std::string_view line : split(status, '\n')) {
    if (line.starts_with(commit_heading) && !line.ends_with(')'))
      origin.commit = line.substr(commit_heading.size());
    origin.has_edits = origin.has_edits || !(line.empty() || line.starts_with('#'));
  }
}

Origin origin_of_live(const Input& input, bool is_only_input, const CommandOptions& options) {
  Origin origin = input.source.origin;
  origin.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  // Of several finished builds, at most one is of what is checked out now.
  const bool is_of_working_tree = is_only_input || input.build_folder || input.source.lease;
  if (origin.commit.empty() && is_of_working_tree) {
    add_commit(origin, input.program || input.source.lease
                           ? std::filesystem::current_path()
                           : absolute(to_path(input.source.file)).parent_path());
  }
  if (input.program) return origin;
  Producer producer = producer_of(input.plugin->path);
  if (input.build_folder) {
    producer.flags = optimisation_flags();
    std::ranges::move(split_words(options.compiler_flags, "--flags"),
                      std::back_inserter(producer.flags));
  }
  origin.compiler = producer.compiler;
  origin.flags = without_paths(producer.flags);
  return origin;
}

}  // namespace

std::map<std::string, Origin> origins_of(std::span<const Selection> selections,
                                         const CommandOptions& options) {
  const bool is_only_input = std::ranges::all_of(
      selections, [&](const Selection& one) { return one.input == selections[0].input; });
  std::map<std::string, Origin> origins;
  for (const Selection& selection : selections) {
    const Input& input = *selection.input;
    const auto& saved = input.recorded.origins;
    if (input.plugin && !origins.contains(input.source.label))
      origins[input.source.label] = origin_of_live(input, is_only_input, options);
    // A compared file is named by its own name, and one that is only shown by the operands in it.
    if (options.command == "run") {
      origins.insert(saved.begin(), saved.end());
    } else if (saved.size() == 1) {
      origins[input.source.label] = saved.begin()->second;
    }
  }
  return origins;
}

}  // namespace bench
