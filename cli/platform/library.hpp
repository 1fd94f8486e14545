#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "error.hpp"

namespace bench {

inline constexpr std::string_view google_benchmark_advice =
    "it was compiled with Google Benchmark's own header; use `bench build`, or put "
    "include/bench/google first on the include path";

inline constexpr std::string_view command_advice = "to time a command or a program, add --commands";

struct ExportedFunction {
  std::string_view name;
  const void* address;
};

// A dependency works only if it is there from the start of the process, as an allocator does.
struct NeedsPreload : Error {
  explicit NeedsPreload(const std::string& file)
      : Error(file + " must be loaded before all else; put it in LD_PRELOAD"), library(file) {}

  std::string library;
};

// The files of all the libraries in this process.
std::vector<std::string> loaded_libraries();

// Where code of this process lies: the file, and the address that its symbols give it.
struct CodePlace {
  std::string file;  // empty for this program's own, and for code that was made while it ran
  std::uint64_t address = 0;
};

CodePlace place_of_code(std::uintptr_t address);

// Loads a library for whatever needs it later. A failure shows then.
void load_ahead(const std::string& file);

// A shared library in this process. It is never unloaded: Go and OpenMP do not survive that.
class Library {
 public:
  // The path is absolute. Throws Error with the cause and the next step.
  explicit Library(const std::filesystem::path& path, bool hides_c_library = false);

  // Whether it or a dependency has its own version of a function of the C library's. A program
  // would get that version; a plugin does only where the constructor was told.
  bool hides_c_library() const;

  // Null if there is none.
  const void* find(const char* name) const;

  // Its own, and not those of its dependencies.
  std::vector<ExportedFunction> exported_functions() const;

  // Its file, and those of the dependencies that came with it and are not the system's.
  const std::vector<std::filesystem::path>& files() const { return files_; }

  // Where the loader looks for its dependencies.
  std::vector<std::string> search_folders() const;

  // The files of the language's runtime that came with it, if it would work the same with those
  // loaded beforehand.
  std::vector<std::string> separable_runtime() const;

  // Gives this process copies of those files' code pages. The shared pages carry a bias, from where
  // they lie in physical memory, that would be the same in every worker.
  void make_code_private() const;

 private:
  void* handle_ = nullptr;
  std::vector<std::filesystem::path> files_;
};

}  // namespace bench
