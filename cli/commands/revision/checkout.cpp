#include "commands/revision/checkout.hpp"

#include <fmt/format.h>

#include <fstream>

#include "error.hpp"
#include "platform/environment.hpp"
#include "platform/system.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// Unlike `git clone --shared`, this also works for a source that is shallow.
void borrow_history(const Repository& source, const std::string& commit, const fs::path& target) {
  run_git({"init", "--quiet",
           "--template=", commit.size() == 64 ? "--object-format=sha256" : "--object-format=sha1",
           to_utf8(target)});
  std::ofstream(target / ".git/objects/info/alternates", std::ios::binary)
      << to_utf8(source.common_folder / "objects") << '\n';
  if (const fs::path cut = source.common_folder / "shallow"; exists(cut)) {
    copy_file(cut, target / ".git/shallow");
  }
  run_git({"update-ref", "--no-deref", "HEAD", commit}, target);

  // Builds ask `git describe` for a version, and submodules' addresses may be relative to origin.
  const std::string from = to_utf8(source.common_folder);
  run_git({"fetch", "--quiet", "--no-auto-gc", from, "refs/tags/*:refs/tags/*"}, target);
  const auto origin = ask_git({"config", "--file", from + "/config", "remote.origin.url"});
  run_git({"config", "remote.origin.url", origin.value_or(to_utf8(source.tree))}, target);
}

// The source does the writing, as it has the filters, and can fetch what a partial clone lacks.
void write_files(const Repository& source, const std::string& commit, const fs::path& target) {
  set_environment_variable("GIT_INDEX_FILE", to_utf8(target / ".git/index"));
  run_git({"--git-dir", to_utf8(source.git_folder), "--work-tree", ".", "-c",
           "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c",
           "core.fsmonitor=", "read-tree", "--reset", "-u", "--no-recurse-submodules", commit},
          target);
  set_environment_variable("GIT_INDEX_FILE", "");
}

struct Submodule {
  std::string name;
  std::string path;
  std::string commit;
};

std::vector<Submodule> submodules_in(const fs::path& tree) {
  constexpr std::string_view prefix = "submodule.";
  constexpr std::string_view suffix = ".path\n";
  const std::string entries =
      ask_git({"config", "--file", ".gitmodules", "-z", "--get-regexp", R"(^submodule\..*\.path$)"},
              tree)
          .value_or("");
  std::vector<Submodule> submodules;
  for (const std::string_view entry : split(entries, '\0')) {
    const std::size_t end = entry.find(suffix);
    if (end == std::string_view::npos) continue;
    const std::string path(entry.substr(end + suffix.size()));
    const auto commit = ask_git({"rev-parse", "--quiet", "--verify", ":0:" + path}, tree);
    // Entries get left behind when a submodule is removed, or replaced by plain files.
    if (!commit || !is_directory(symlink_status(tree / to_path(path)))) continue;
    submodules.push_back(
        {std::string(entry.substr(prefix.size(), end - prefix.size())), path, *commit});
  }
  return submodules;
}

// The user's own clone of it, if that has the commit. It outlives a `git rm` of the submodule.
std::optional<Repository> local_copy(const Repository& parent, const Submodule& submodule) {
  const fs::path tree = parent.tree / to_path(submodule.path);
  const fs::path kept = "modules" / to_path(submodule.name);
  for (const fs::path& place :
       {tree / ".git", parent.git_folder / kept, parent.common_folder / kept}) {
    if (!exists(place)) continue;
    const auto answer = ask_git({"--git-dir", to_utf8(place), "--work-tree", ".", "rev-parse",
                                 "--path-format=absolute", "--git-dir", "--git-common-dir",
                                 "--quiet", "--verify", submodule.commit + "^{commit}"});
    if (!answer) continue;
    const auto paths = split(*answer, '\n');
    return Repository{tree, to_path(paths.at(0)), to_path(paths.at(1))};
  }
  return std::nullopt;
}

void add_submodule(const Repository& source, const Submodule& submodule, const fs::path& target) {
  const fs::path path = to_path(submodule.path);
  // The working tree does without it, and it may be huge or private.
  if (is_directory(source.tree / path) && fs::is_empty(source.tree / path)) return;

  if (const auto copy = local_copy(source, submodule)) {
    check_out(*copy, submodule.commit, target / path);
  } else if (!ask_git(
                 {"submodule", "--quiet", "update", "--init", "--recursive", "--", submodule.path},
                 target)) {
    throw Error(fmt::format("cannot get commit {:.12} of the submodule {}; fetch it in your clone",
                            submodule.commit, submodule.path));
  }
}

}  // namespace

void check_out(const Repository& source, const std::string& commit, const fs::path& target) {
  borrow_history(source, commit, target);
  write_files(source, commit, target);
  for (const Submodule& submodule : submodules_in(target)) add_submodule(source, submodule, target);
}

}  // namespace bench
