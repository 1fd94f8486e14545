#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "commands/operands/selection.hpp"
#include "flags/options.hpp"
#include "report/format.hpp"

namespace bench {

// Where a report goes: standard output, and the files of -o.
class Destination {
 public:
  // Throws Error now, before any time is spent, if a file is an input or cannot be written.
  Destination(const CommandOptions& options, std::span<const Request> inputs);

  void refuse_formats_without_history() const;

  // Writes all that it can. False, after a message, if anything failed.
  bool write(const Report& report) const;

 private:
  struct File {
    std::filesystem::path path;
    const Format* format;
  };

  const CommandOptions& options_;
  std::vector<File> files_;
  bool is_printed_too_ = false;  // -o names standard output
};

// Throws Error if `output` is one of the inputs.
void refuse_overwriting(const std::string& output, std::span<const std::string> inputs);

// Throws Error if what was written there is lost, unless its reader has left, as `head` does.
void flush_standard_output();

}  // namespace bench
