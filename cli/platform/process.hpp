#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "platform/channel.hpp"

namespace bench {

struct Command {
  std::vector<std::string> argv;  // the program is looked up on PATH; no shell sees any of it
  std::filesystem::path folder;   // empty for our own
  std::filesystem::path output;   // the file for its standard output; empty for our standard error
  const Channel* channel = nullptr;  // what it will find as Channel::inherited()
  std::string preload;               // its LD_PRELOAD, in place of ours
  std::filesystem::path errors;  // the file to which its standard error is added; empty for ours
};

struct Exit {
  int code = 0;
  std::string crash;  // such as "SIGSEGV (Segmentation fault)"; empty if it ended by itself
  // With those of the children that it waited for.
  std::chrono::nanoseconds cpu_time{};
  std::uint64_t peak_memory_bytes = 0;  // on Linux, never less than this program's own
};

// A child with nothing on its standard input. It and all its descendants are killed when this
// object goes, or the program dies.
class Process {
 public:
  explicit Process(const Command& command);  // throws Error if it cannot start
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Nothing if it still runs after `patience`. Throws Interrupted.
  std::optional<Exit> wait(std::chrono::nanoseconds patience) const;

  std::intptr_t handle() const { return handle_; }

 private:
  std::intptr_t handle_ = 0;
  std::intptr_t group_ = 0;
};

// Runs a program to its end, and returns its exit code, which is not 0 after a crash.
inline int run_command(const Command& command) {
  const Process process(command);
  for (;;) {
    if (const auto exit = process.wait(std::chrono::hours(1))) return exit->code;
  }
}

inline int run_command(const std::vector<std::string>& argv,
                       const std::filesystem::path& folder = {}) {
  return run_command(Command{.argv = argv, .folder = folder});
}

// What a program prints, without the last line end. Nothing if it fails; its messages go to the
// user, unless it `is_quiet`.
std::optional<std::string> ask(const std::vector<std::string>& command,
                               const std::filesystem::path& folder = {}, bool is_quiet = false);

// The arguments that give a command line, as the user typed it, to the system's shell.
std::vector<std::string> shell_arguments(const std::string& command_line);

// One word, written so that the shell takes it as it is.
std::string shell_quoted(const std::string& word);

}  // namespace bench
