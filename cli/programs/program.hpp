#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/process.hpp"
#include "platform/temporary.hpp"
#include "protocol/messages.hpp"

namespace bench {

// The words to start for a command line. Throws Error if it is empty, or needs a shell that it
// does not get.
std::vector<std::string> words_of_command(const std::string& line, bool uses_shell);

// A whole program as a test.
class Program {
 public:
  struct Run {
    Duration wall{};
    Exit exit;
  };

  // `prepare` may be empty.
  Program(std::vector<std::string> words, std::vector<std::string> prepare,
          const std::filesystem::path& folder, Duration timeout, bool keeps_output);

  // Whatever it has started is killed when it ends. Throws Error, with the end of its error output,
  // if it fails or hangs.
  Run run() const;

  std::string last_output() const;

 private:
  Run run_to_end(const Command& command, std::string_view subject) const;
  std::string take_end_of_errors() const;

  TemporaryFolder scratch_;
  Command command_;
  Command prepare_;
  Duration timeout_;
};

}  // namespace bench
