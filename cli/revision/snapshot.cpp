#include "revision/snapshot.hpp"

#include <fstream>
#include <utility>

#include "platform/system.hpp"
#include "platform/temporary.hpp"
#include "revision/checkout.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

std::string fingerprint(const fs::path& file) {
  std::error_code absent;
  const fs::file_status status = symlink_status(file, absent);
  if (is_symlink(status)) return "-> " + to_utf8(read_symlink(file));
  if (!is_regular_file(status)) return "";
  std::string block(1 << 20, '\0');
  std::size_t hash = static_cast<std::size_t>(status.permissions());
  for (std::ifstream stream(file, std::ios::binary);
       stream.read(block.data(), std::ssize(block)).gcount() > 0;) {
    hash = 31 * hash +
           std::hash<std::string_view>{}({block.data(), static_cast<std::size_t>(stream.gcount())});
  }
  return std::to_string(hash);
}

void mirror(const fs::path& from, const fs::path& to) {
  std::error_code absent;
  const fs::file_status original = symlink_status(from, absent);
  if (is_directory(original) && is_directory(symlink_status(to, absent))) return;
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
  for (const std::string& path : changed_)
    key += path + " " + fingerprint(repository_.tree / to_path(path)) + "\n";
  for (const Snapshot& inner : inner_) key += inner.key();
  return key;
}

void Snapshot::create(const fs::path& target) const {
  check_out_alone(repository_, head_, target);
  for (const std::string& path : changed_)
    mirror(repository_.tree / to_path(path), target / to_path(path));
  for (const Snapshot& inner : inner_) {
    remove_tree(target / place_of(inner));
    inner.create(target / place_of(inner));
  }
}

}  // namespace bench
