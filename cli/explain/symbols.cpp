#include "explain/symbols.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "error.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "platform/temporary.hpp"

namespace bench {
namespace {

// `location` is as in "a.cpp:12 (discriminator 3)". Without a line, the file is only the symbol's
// guess.
SourcePlace place_from(const std::string& function, const std::string& location) {
  const std::size_t colon = location.rfind(':');
  const std::uint64_t line = std::strtoull(location.c_str() + (colon + 1), nullptr, 10);
  return {function == "??" ? "" : without_parameters(function),
          line == 0 ? "" : location.substr(0, colon), line};
}

}  // namespace

void require_symbol_reader() {
  if (find_on_path("addr2line")) return;
  throw Error("naming functions takes addr2line; install it, as with `apt install binutils`");
}

Symbols look_up(const std::string& file, const std::set<std::uint64_t>& addresses) {
  const TemporaryFolder scratch;
  const auto list = scratch.path() / "addresses";
  std::ofstream stream(list);
  // Its first answer for an inlined static function names the function around it.
  for (const std::uint64_t address : addresses) stream << fmt::format("{0:x} {0:x}\n", address);
  stream.close();
  const auto answer = ask({"addr2line", "--addresses", "--functions", "--inlines", "--demangle",
                           "--exe", file, "@" + to_utf8(list)});
  if (!answer) throw Error(fmt::format("addr2line cannot read {}; see its message above", file));

  Symbols symbols;
  std::istringstream lines(*answer);
  std::vector<SourcePlace>* places = nullptr;
  for (std::string line, location; std::getline(lines, line);) {
    if (line.starts_with("0x")) {
      places = &(symbols[{file, std::strtoull(line.c_str(), nullptr, 16)}] = {});
    } else if (places != nullptr && std::getline(lines, location)) {
      places->push_back(place_from(line, location));
    }
  }
  return symbols;
}

void complete_bare_names(Symbols& symbols) {
  const auto file_of = [](const SourcePlace& place) {
    return place.file.substr(place.file.rfind('/') + 1);
  };
  std::map<std::pair<std::string, std::string>, std::set<std::string>> full_names;
  for (const auto& [frame, places] : symbols) {
    for (const SourcePlace& place : places) {
      const std::size_t scope_end = place.function.rfind("::", place.function.find('<'));
      if (scope_end != std::string::npos)
        full_names[{file_of(place), place.function.substr(scope_end + 2)}].insert(place.function);
    }
  }
  for (auto& [frame, places] : symbols) {
    for (SourcePlace& place : places) {
      const auto found = full_names.find({file_of(place), place.function});
      const bool may_be_a_lambda = place.function == "operator()";
      if (found != full_names.end() && found->second.size() == 1 && !may_be_a_lambda)
        place.function = *found->second.begin();
    }
  }
}

std::string without_parameters(std::string_view demangled) {
  std::string_view name = demangled.substr(0, demangled.find(" [clone "));
  const std::size_t close = name.rfind(')');
  if (close == std::string_view::npos) return std::string(name);
  if (name.find_first_of(":<>.", close) != std::string_view::npos) return std::string(name);
  int depth = 0;
  for (std::size_t at = close; at > 0; --at) {
    depth += static_cast<int>(name[at] == ')') - static_cast<int>(name[at] == '(');
    if (depth == 0)
      return name.substr(0, at).ends_with("operator") ? std::string(name)
                                                      : std::string(name.substr(0, at));
  }
  return std::string(name);
}

}  // namespace bench
