#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

class Worker;

enum class TestKind {
  function,      // of a plugin
  command,       // a whole program, timed from outside
  printed_time,  // one of the times that a program prints
};

// Where tests come from: a plugin, or a program in place of one.
struct PluginFile {
  std::string operand;           // its name in reports
  std::filesystem::path path;    // absolute
  std::filesystem::path folder;  // its workers' working directory; empty for ours
  std::vector<std::string> arguments;
  std::string preload;               // a library that its workers load first, such as its allocator
  std::vector<std::string> runtime;  // libraries that may be loaded ahead of it
  std::vector<std::string> libraries;       // all that come with it, the system's too
  std::vector<std::string> search_folders;  // in which the loader looks for those
  bool hides_c_library = false;
  std::uint64_t build = 0;  // as it was when its tests were listed
  std::string hash;
  TestKind kind = TestKind::function;
  std::function<std::unique_ptr<Worker>()> program_worker;  // for the other kinds
};

struct Test {
  std::shared_ptr<const PluginFile> plugin;
  std::string name;
};

}  // namespace bench
