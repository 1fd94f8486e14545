#include "explain/attribution.hpp"

#include <algorithm>

#include "platform/system.hpp"

namespace bench {
namespace {

bool is_systems(std::string_view file) {
  return file.starts_with("/lib") || file.starts_with("/usr/lib") ||
         file.starts_with("/usr/include") || file.starts_with("/usr/bin/..") ||
         file.starts_with("/rustc/");
}

// Not written by the user, although it is compiled into the plugin.
bool is_borrowed(const SourcePlace& place) {
  return is_systems(place.file) || place.file.find("include/bench/") != std::string::npos;
}

std::string shown_name(const SourcePlace& place) {
  constexpr std::string_view from_macro = "benchplugin_test_";
  if (place.function.empty()) return "unnamed code";
  return place.function.substr(place.function.starts_with(from_macro) ? from_macro.size() : 0);
}

// Reports get shared, so a path that leads elsewhere keeps only its end.
std::string shown_file(const std::string& name, const std::filesystem::path& folder) {
  const auto file = to_path(name).lexically_normal();
  if (!file.is_absolute()) return to_utf8(file);
  const auto inside = file.lexically_relative(folder);
  if (folder.has_relative_path() && !inside.empty() && *inside.begin() != "..")
    return to_utf8(inside);
  return to_utf8(file.filename());
}

}  // namespace

bool is_users_code(const std::string& binary) {
  return binary.starts_with('/') && !is_systems(binary);
}

Attribution attribute(const Hit& hit, const Symbols& symbols, const std::filesystem::path& folder) {
  Attribution found;
  const SourcePlace* shown = nullptr;
  std::size_t own_depth = 0;  // what lies further out only enters the test
  if (hit.is_in_kernel) found = {Spender::kernel, {"kernel"}};
  for (const Frame& frame : hit.stack) {
    if (!is_users_code(frame.file)) {
      const std::string name =
          frame.file.empty() ? "unnamed code" : to_utf8(to_path(frame.file).filename());
      if (found.path.empty()) found.kind = Spender::library;
      if (found.path.empty() || found.path.back() != name) found.path.push_back(name);
      continue;
    }
    for (const SourcePlace& place : symbols.at(frame)) {
      const bool is_spender = found.path.empty();
      found.path.push_back(shown_name(place));
      if (is_spender) shown = &place;
      if (!is_borrowed(place)) own_depth = found.path.size();
      if (is_spender || !found.caller.empty() || is_borrowed(place)) continue;
      found.caller = found.path.back();
      if (found.kind != Spender::function) shown = &place;
    }
  }
  if (own_depth != 0) found.path.resize(own_depth);
  std::ranges::reverse(found.path);
  if (shown != nullptr) {
    found.file = shown_file(shown->file, folder);
    found.line = shown->line;
  }
  return found;
}

}  // namespace bench
