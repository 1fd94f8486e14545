#include "revision/git.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "error.hpp"
#include "platform/environment.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "text/split.hpp"

namespace bench {

std::optional<std::string> ask_git(std::vector<std::string> arguments,
                                   const std::filesystem::path& folder) {
  arguments.insert(arguments.begin(), "git");
  return ask(arguments, folder);
}

std::string run_git(const std::vector<std::string>& arguments,
                    const std::filesystem::path& folder) {
  if (auto text = ask_git(arguments, folder)) return std::move(*text);
  throw Error(fmt::format("`git {}` failed; see its message above", fmt::join(arguments, " ")));
}

Repository Repository::around_here() {
  const std::string variables = run_git({"rev-parse", "--local-env-vars"});
  for (const std::string_view name : split(variables, '\n')) {
    // These carry settings, such as a CI job's safe.directory.
    if (!name.starts_with("GIT_CONFIG_")) set_environment_variable(std::string(name), "");
  }
  set_environment_variable("GIT_OPTIONAL_LOCKS", "0");  // or a look at the index may rewrite it
  const auto answer = ask_git(
      {"rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"});
  if (!answer) throw Error("a revision needs a git working tree; run it inside one");
  const auto paths = split(*answer, '\n');
  if (paths.size() != 3) throw Error("a revision needs git 2.31 or later; install a newer one");
  return {to_path(paths[0]), to_path(paths[1]), to_path(paths[2])};
}

std::string Repository::commit_of(const std::string& revision) const {
  const auto find = [&](const std::string& name) {
    return ask_git({"rev-parse", "--quiet", "--verify", "--end-of-options", name + "^{commit}"},
                   tree);
  };
  if (auto commit = find(revision)) return std::move(*commit);
  if (find("origin/" + revision)) {
    throw Error(fmt::format("there is no local branch '{0}'; say origin/{0}", revision));
  }
  if (exists(common_folder / "shallow")) {
    throw Error(
        fmt::format("this clone is shallow and lacks '{}'; fetch it with `git fetch --unshallow "
                    "origin '+refs/heads/*:refs/remotes/origin/*'`, or clone with fetch-depth: 0",
                    revision));
  }
  throw Error(fmt::format("git knows no commit '{}'; check the name, or fetch it", revision));
}

std::string Repository::fork_point(const std::string& revision) const {
  if (auto commit = ask_git({"merge-base", commit_of(revision), "HEAD"}, tree)) return *commit;
  throw Error(exists(common_folder / "shallow")
                  ? fmt::format("this clone is too shallow to show where HEAD left '{}'; run `git "
                                "fetch --unshallow`, or clone with fetch-depth: 0",
                                revision)
                  : fmt::format("HEAD shares no history with '{}'; name another base", revision));
}

std::optional<Repository> Repository::at(const std::filesystem::path& tree,
                                         const std::filesystem::path& git_file,
                                         const std::string& commit) {
  if (!exists(git_file)) return std::nullopt;
  const auto answer = ask_git({"--git-dir", to_utf8(git_file), "--work-tree", ".", "rev-parse",
                               "--path-format=absolute", "--git-dir", "--git-common-dir", "--quiet",
                               "--verify", commit + "^{commit}"});
  if (!answer) return std::nullopt;
  const auto paths = split(*answer, '\n');
  return Repository{tree, to_path(paths.at(0)), to_path(paths.at(1))};
}

std::string Repository::run(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"--git-dir", to_utf8(git_folder), "--work-tree", "."});
  return run_git(arguments, exists(tree) ? tree : git_folder);
}

bool Repository::tracks(const std::filesystem::path& path) const {
  return !run_git({"--literal-pathspecs", "ls-files", "--recurse-submodules", "--", to_utf8(path)},
                  tree)
              .empty();
}

}  // namespace bench
