#include "revision/checkout.hpp"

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
  run_git({"-c", "init.defaultRefFormat=files", "init", "--quiet",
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
  // Git would not fetch the tags from a folder of another user's.
  const std::string tags =
      source.run({"for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"});
  if (!tags.empty()) std::ofstream(target / ".git/packed-refs", std::ios::binary) << tags << '\n';
  const auto origin = ask_git({"config", "--file", from + "/config", "remote.origin.url"});
  run_git({"config", "remote.origin.url", origin.value_or(to_utf8(source.tree))}, target);
}

// The source does the writing, as it has the filters, and can fetch what a partial clone lacks.
void write_files(const Repository& source, const std::string& commit, const fs::path& target) {
  set_environment_variable("GIT_LFS_SKIP_SMUDGE", "");  // or one side might get only pointers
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
    if (auto copy = Repository::at(tree, place, submodule.commit)) return copy;
  }
  return std::nullopt;
}

// Through the environment, since a command line would show a password to other users.
void pass_settings(std::string_view entries, const std::string& submodule) {
  int count = std::stoi(environment_variable("GIT_CONFIG_COUNT").value_or("0"));
  for (const std::string_view entry : split(entries, '\0')) {
    const std::size_t end = entry.find('\n');
    if (end == std::string_view::npos || end + 1 == entry.size()) continue;
    const std::string key(entry.substr(0, end));
    set_environment_variable(fmt::format("GIT_CONFIG_KEY_{}", count),
                             key == "remote.origin.url" ? "submodule." + submodule + ".url" : key);
    set_environment_variable(fmt::format("GIT_CONFIG_VALUE_{}", count++),
                             std::string(entry.substr(end + 1)));
  }
  set_environment_variable("GIT_CONFIG_COUNT", std::to_string(count));
}

void add_submodule(const Repository& source, const Submodule& submodule, const fs::path& target) {
  const fs::path path = to_path(submodule.path);
  // The working tree does without it, and it may be huge or private.
  if (is_directory(source.tree / path) && fs::is_empty(source.tree / path)) return;

  if (const auto copy = local_copy(source, submodule)) {
    check_out(*copy, submodule.commit, target / path);
    return;
  }
  // The user's clone knows its true address, and how to log in there.
  const std::string own_settings = environment_variable("GIT_CONFIG_COUNT").value_or("");
  const std::vector<std::string> update{"submodule",   "--quiet", "update",      "--init",
                                        "--recursive", "--",      submodule.path};
  if (const auto own = Repository::at(source.tree / path, source.tree / path / ".git", "HEAD")) {
    const std::string settings = to_utf8(own->common_folder / "config");
    const auto entries =
        ask_git({"config", "--file", settings, "--includes", "-z", "--get-regexp",
                 R"(^(remote\.origin\.url$|http\.|url\.|credential\.|core\.sshcommand$))"});
    pass_settings(entries.value_or(""), submodule.name);
  }
  const bool is_fetched = ask_git(update, target).has_value();
  // The build must not inherit them.
  const int passed = std::stoi(environment_variable("GIT_CONFIG_COUNT").value_or("0"));
  for (int i = own_settings.empty() ? 0 : std::stoi(own_settings); i < passed; ++i) {
    set_environment_variable(fmt::format("GIT_CONFIG_VALUE_{}", i), "");
  }
  set_environment_variable("GIT_CONFIG_COUNT", own_settings);
  if (!is_fetched) {
    throw Error(fmt::format("cannot get commit {:.12} of the submodule {}; fetch it in your clone",
                            submodule.commit, submodule.path));
  }
}

}  // namespace

void check_out_alone(const Repository& source, const std::string& commit, const fs::path& target) {
  borrow_history(source, commit, target);
  write_files(source, commit, target);
}

void check_out(const Repository& source, const std::string& commit, const fs::path& target) {
  check_out_alone(source, commit, target);
  for (const Submodule& submodule : submodules_in(target)) add_submodule(source, submodule, target);
}

}  // namespace bench
