#include "revision/snapshot.hpp"

#include <fstream>
#include <utility>

#include "platform/same_bytes.hpp"
#include "platform/system.hpp"
#include "platform/temporary.hpp"
#include "revision/checkout.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// A copy gets the present time, so that `make` sees it as new whatever its original's age.
void mirror(const fs::path& from, const fs::path& to) {
  std::error_code absent;
  const fs::file_status original = symlink_status(from, absent);
  const fs::file_status copy = symlink_status(to, absent);
  if (original.type() == copy.type() &&
      (is_directory(original) || (is_regular_file(original) && have_same_bytes(from, to) &&
                                  original.permissions() == copy.permissions()))) {
    return;
  }
  remove_tree(to);
  if (!is_symlink(original) && !is_regular_file(original)) return;
  create_directories(to.parent_path());
  fs::copy(from, to, fs::copy_options::copy_symlinks);
}

}  // namespace

Snapshot::Snapshot(Repository repository)
    : repository_(std::move(repository)), head_(repository_.run({"rev-parse", "HEAD"})) {
  // Unlike `git diff`, these never write the index.
  const std::string status = repository_.run(
      {"status", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"});
  const std::string index = repository_.run({"ls-files", "-z", "-v", "--stage"});
  std::set<std::string> folders;
  for (const std::string_view entry : split(status, '\0')) {
    if (!entry.empty()) (entry.ends_with('/') ? folders : changed_).emplace(entry.substr(3));
  }
  for (const std::string_view entry : split(index, '\0')) {
    if (entry.empty()) continue;
    const std::string path(entry.substr(entry.find('\t') + 1));
    if (entry.substr(2).starts_with("160000")) {
      folders.insert(path);
    } else if (entry[0] != 'H' && exists(repository_.tree / to_path(path))) {
      changed_.insert(path);  // git was told not to look at it
    }
  }
  for (const std::string& folder : folders) {
    const fs::path tree = repository_.tree / to_path(folder);
    if (auto inner = Repository::at(tree, tree / ".git", "HEAD")) inner_.emplace_back(*inner);
  }
}

fs::path Snapshot::place_of(const Snapshot& inner) const {
  return inner.repository_.tree.lexically_relative(repository_.tree);
}

std::string Snapshot::key() const {
  std::string key = to_utf8(repository_.tree) + "\n" + head_ + "\n";
  for (const Snapshot& inner : inner_) key += inner.key();
  return key;
}

void Snapshot::create(const fs::path& target) const {
  check_out_alone(repository_, head_, target);
  for (const Snapshot& inner : inner_) {
    remove_tree(target / place_of(inner));
    inner.create(target / place_of(inner));
  }
}

void Snapshot::update(const fs::path& target) const {
  // A file that was changed last time may be as in HEAD again, or gone.
  const fs::path record = target / ".git/bench-changed";
  std::set<std::string> paths = changed_;
  std::ifstream earlier(record, std::ios::binary);
  for (std::string path; std::getline(earlier, path, '\0');) paths.insert(path);
  std::ofstream now(record, std::ios::binary);
  for (const std::string& path : paths) {
    now << path << '\0';
    mirror(repository_.tree / to_path(path), target / to_path(path));
  }
  for (const Snapshot& inner : inner_) inner.update(target / place_of(inner));
}

}  // namespace bench
