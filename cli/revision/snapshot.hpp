#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "revision/git.hpp"

namespace bench {

// The working tree as a commit of everything would hold it: a checkout of HEAD, made like that of
// any other commit, with the changed and the new files laid over it. Everything throws Error.
class Snapshot {
 public:
  explicit Snapshot(Repository repository);

  // Any edit changes it: a build in a tree that was edited might miss the edit.
  std::string key() const;

  void create(const std::filesystem::path& target) const;

 private:
  std::filesystem::path place_of(const Snapshot& inner) const;

  Repository repository_;
  std::string head_;
  std::set<std::string> changed_;
  std::vector<Snapshot> inner_;  // submodules, and other repositories within
};

}  // namespace bench
