#include "worker/plugin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <unordered_set>
#include <utility>

#include "error.hpp"
#include "platform/system.hpp"
#include "text/unicode.hpp"
#include "worker/plain_test.hpp"

namespace bench {
namespace {

constexpr const char* entry_name = "benchplugin_v1";

Plugin& plugin_of(void* context) { return *static_cast<Plugin*>(context); }

void check_names(const std::vector<std::string>& names) {
  std::unordered_set<std::string_view> seen(names.size());
  for (const std::string& name : names) {
    if (valid_utf8(name) != name) {
      throw Error(fmt::format("the test name '{}' is not valid UTF-8; rename the test", name));
    }
    if (!seen.insert(name).second) {
      throw Error(fmt::format("two tests are called '{}'; rename one of them", name));
    }
  }
}

}  // namespace

Plugin::Plugin(const std::string& path, const std::vector<std::string>& arguments,
               bool hides_c_library)
    : library_(to_path(path), hides_c_library), arguments_{path} {
  arguments_.insert(arguments_.end(), arguments.begin(), arguments.end());
  for (std::string& argument : arguments_) argv_.push_back(argument.data());
  argv_.push_back(nullptr);
  host_ = {
      .size = sizeof host_,
      .context = this,
      .abi_version = BENCH_ABI_VERSION,
      .argc = static_cast<std::int32_t>(arguments_.size()),
      .argv = argv_.data(),
      .require = [](void* self, std::uint32_t version) -> std::int32_t {
        return plugin_of(self).require(version);
      },
      .add_test = [](void* self, const benchplugin_test* test) { plugin_of(self).add_test(test); },
      .serve = [](void* self) { plugin_of(self).serve_once(); },
      .fail = [](void* self, const char* text) { plugin_of(self).fail(text ? text : "it failed"); },
  };
}

void Plugin::serve(const std::function<void()>& use) {
  use_ = use;
  if (const void* entry = library_.find(entry_name)) {
    reinterpret_cast<void (*)(const benchplugin_host*)>(const_cast<void*>(entry))(&host_);
  }
  serve_once();
  if (failure_) throw Error(*failure_);
}

void Plugin::serve_once() {
  try {
    if (use_ && !failure_) std::exchange(use_, nullptr)();
  } catch (const Error& error) {  // it must not unwind the plugin's frames
    fail(error.what());
  }
}

void Plugin::fail(std::string message) {
  if (!failure_) failure_ = std::move(message);
}

bool Plugin::require(std::uint32_t abi_version) {
  if (abi_version <= BENCH_ABI_VERSION) return true;
  fail(fmt::format("it needs plugin ABI {}, and this bench has ABI {}; upgrade bench", abi_version,
                   BENCH_ABI_VERSION));
  return false;
}

void Plugin::add_test(const benchplugin_test* given) {
  benchplugin_test test{};
  if (given != nullptr) std::memcpy(&test, given, std::min<std::size_t>(given->size, sizeof test));
  if (test.name == nullptr || *test.name == '\0') {
    fail(fmt::format("test number {} has an empty name; name it", registered_.size() + 1));
  } else if (test.function == nullptr) {
    fail(fmt::format("the test '{}' has a null function; give it one", test.name));
  } else if ((test.flags & ~(BENCH_TEST_MANUAL_TIME | BENCH_TEST_UNOPTIMISED)) != 0) {
    fail(fmt::format("the test '{}' has an unknown flag; correct it, or upgrade bench", test.name));
  } else {
    registered_.push_back({test.name, test});
  }
}

std::vector<std::string> Plugin::test_names() const {
  std::vector<std::string> names;
  names.reserve(registered_.size());
  std::unordered_set<const void*> functions;
  for (const auto& [name, test] : registered_) {
    names.push_back(name);
    functions.insert(reinterpret_cast<const void*>(test.function));
  }
  for (auto& name : plain_test_names(library_, functions)) names.push_back(std::move(name));
  if (names.empty()) throw Error(why_no_tests());
  check_names(names);
  return names;
}

std::string Plugin::why_no_tests() const {
  for (const auto& function : library_.exported_functions()) {
    const bool mangled = function.name.starts_with("_Z") || function.name.starts_with('?');
    if (mangled && function.name.find(plain_test_prefix) != std::string_view::npos) {
      return fmt::format("it has no tests, but exports the C++ name {}; declare it extern \"C\"",
                         function.name);
    }
  }
  if (library_.find("_ZN9benchmark22RunSpecifiedBenchmarksEv") != nullptr) {
    return "it has no tests; " + std::string(google_benchmark_advice);
  }
  if (library_.find(entry_name) != nullptr) {
    return "it registered no tests; if they are in a static library, link that whole "
           "(-Wl,--whole-archive), since the linker drops what nothing refers to";
  }
  return "it has no tests; export a function `void bench_NAME(uint64_t iterations)`";
}

benchplugin_test Plugin::test(const std::string& name) const {
  const auto found = std::ranges::find(registered_, name, &Registered::name);
  if (found != registered_.end()) return found->test;
  if (const auto test = plain_test(library_, name)) return *test;
  throw Error("the plugin no longer has this test; it must register the same names each time");
}

std::uint64_t Plugin::build() const {
  std::string facts;
  for (const auto& file : library_.files()) {
    std::error_code missing;  // gives values of its own
    facts += fmt::format("{} {} ", std::filesystem::file_size(file, missing),
                         last_write_time(file, missing).time_since_epoch().count());
  }
  return std::hash<std::string>{}(facts);
}

}  // namespace bench
