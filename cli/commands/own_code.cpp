#include "commands/own_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/same_bytes.hpp"
#include "error.hpp"
#include "platform/system.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// With the links in its folder resolved. A link in its name tells which library was asked for.
fs::path true_place(const fs::path& file) {
  return weakly_canonical(file.parent_path()) / file.filename();
}

// All but the plugin itself.
std::set<fs::path> libraries_of(const Input& input, const Report& report) {
  std::set<std::string> names(input.plugin->libraries.begin(), input.plugin->libraries.end());
  for (const Result& result : report.results) {
    if (result.operand != input.source.label) continue;
    names.insert(result.libraries.begin(), result.libraries.end());
  }
  std::set<fs::path> files;
  for (const std::string& name : names) files.insert(true_place(to_path(name)));
  files.erase(true_place(input.plugin->path));
  return files;
}

// Where two plugins' paths part: `old` for old/tests/t.so beside new/tests/t.so.
fs::path root_of(fs::path folder, fs::path other) {
  while (folder.has_relative_path() && folder != other && folder.filename() == other.filename()) {
    folder = folder.parent_path();
    other = other.parent_path();
  }
  return folder;
}

bool lies_in(const fs::path& file, const fs::path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

// A different file whose path ends like the library's, in `folder` or above it, up to `root`.
std::optional<fs::path> own_version(const fs::path& library, fs::path folder,
                                    const fs::path& root) {
  for (;; folder = folder.parent_path()) {
    fs::path end = library.filename();
    for (fs::path rest = library.parent_path(); rest.has_relative_path();
         rest = rest.parent_path()) {
      std::error_code unknown;
      if (is_regular_file(folder / end, unknown) && !have_same_bytes(folder / end, library)) {
        return folder / end;
      }
      end = rest.filename() / end;
    }
    if (folder == root) return std::nullopt;
  }
}

void refuse_borrowing(const Input& side, const Input& other, const Report& report) {
  const fs::path folder = true_place(side.plugin->path).parent_path();
  const fs::path other_folder = true_place(other.plugin->path).parent_path();
  if (folder == other_folder) return;
  const fs::path root = root_of(folder, other_folder);
  const fs::path other_root = root_of(other_folder, folder);
  const auto others = libraries_of(other, report);
  for (const fs::path& library : libraries_of(side, report)) {
    const bool is_others =
        lies_in(library, other_root) && !(lies_in(library, root) && lies_in(root, other_root));
    const bool is_shared = others.contains(library) && !lies_in(library, root);
    if (!is_others && !is_shared) continue;
    auto own = own_version(library, folder, root);
    for (const std::string& name : side.plugin->search_folders) {
      const fs::path searched = weakly_canonical(to_path(name));
      if (!own && lies_in(searched, root)) own = own_version(library, searched, searched);
    }
    if (own) {
      throw Error(fmt::format(
          "{} loads {} in place of its own {}; link it with -Wl,-rpath,'$ORIGIN', and keep that "
          "folder out of LD_LIBRARY_PATH",
          side.source.label, to_utf8(library), to_utf8(*own)));
    }
  }
}

}  // namespace

void refuse_borrowed_libraries(std::span<const Selection> sides, const Report& report) {
  for (const Selection& side : sides) {
    for (const Selection& other : sides) {
      if (side.input->is_plugin() && other.input->is_plugin())
        refuse_borrowing(*side.input, *other.input, report);
    }
  }
}

bool are_sides_identical(std::span<const Selection> sides, const Report& report) {
  const auto compares_namesakes = [&](const Comparison& comparison) {
    return report.results[comparison.baseline].name == report.results[comparison.subject].name;
  };
  if (sides.size() != 2 || !sides[0].input->is_plugin() || !sides[1].input->is_plugin() ||
      !std::ranges::all_of(report.comparisons, compares_namesakes)) {
    return false;
  }
  const Input& first = *sides[0].input;
  const Input& second = *sides[1].input;
  return have_same_bytes(first.plugin->path, second.plugin->path) &&
         std::ranges::is_permutation(libraries_of(first, report), libraries_of(second, report),
                                     have_same_bytes);
}

}  // namespace bench
