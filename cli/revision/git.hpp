#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bench {

// What git prints, as `ask` gives it.
std::optional<std::string> ask_git(std::vector<std::string> arguments,
                                   const std::filesystem::path& folder = {});

// The same, but throws Error.
std::string run_git(const std::vector<std::string>& arguments,
                    const std::filesystem::path& folder = {});

struct Repository {
  std::filesystem::path tree;           // the top of the working tree
  std::filesystem::path git_folder;     // with what belongs to this working tree
  std::filesystem::path common_folder;  // with the objects; differs in a linked worktree

  // The one that holds the current folder. Removes the variables with which git points a hook at a
  // repository, since they would point every later git, a build's too, at that one. Throws Error.
  static Repository around_here();

  // Throws Error, which says how to get a revision that is missing.
  std::string commit_of(const std::string& revision) const;

  // The last commit that HEAD shares with that revision. Throws Error.
  std::string fork_point(const std::string& revision) const;

  // The one that `git_file`, a .git, leads to, if it is there and has that commit.
  static std::optional<Repository> at(const std::filesystem::path& tree,
                                      const std::filesystem::path& git_file,
                                      const std::string& commit);

  // Runs git on it, whoever owns it: the user has trusted the repository around it. Throws Error.
  std::string run(std::vector<std::string> arguments) const;

  // Whether git tracks that file, or any in that folder. The path starts at `tree`.
  bool tracks(const std::filesystem::path& path) const;
};

}  // namespace bench
