#pragma once

#include <bench/plugin.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/library.hpp"

namespace bench {

// A plugin in this process, and the host that its entry function sees. It must outlive the plugin's
// destructors, so it is made with `new` and never deleted. Everything here throws Error.
class Plugin {
 public:
  Plugin(const std::string& path, const std::vector<std::string>& arguments,
         bool hides_c_library = false);

  // Calls `use` once, when the tests are registered. That may be from within the plugin's `main`.
  void serve(const std::function<void()>& use);

  // For `use`. Listing also checks that the names are valid.
  std::vector<std::string> test_names() const;
  benchplugin_test test(const std::string& name) const;

  std::uint64_t build() const;
  const Library& library() const { return library_; }

 private:
  struct Registered {
    std::string name;
    benchplugin_test test;
  };

  bool require(std::uint32_t abi_version);
  void add_test(const benchplugin_test* given);
  void serve_once();
  void fail(std::string message);
  std::string why_no_tests() const;

  Library library_;
  std::vector<std::string> arguments_;
  std::vector<char*> argv_;
  benchplugin_host host_;
  std::vector<Registered> registered_;
  std::function<void()> use_;
  std::optional<std::string> failure_;
};

}  // namespace bench
