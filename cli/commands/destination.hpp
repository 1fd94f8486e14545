#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "commands/operands/selection.hpp"
#include "flags/options.hpp"
#include "report/format.hpp"

namespace bench {

// Where a report goes: standard output, and the file of -o.
class Destination {
 public:
  // Throws Error now, before any time is spent, if the file is an input or cannot be written.
  Destination(const Options& options, std::span<const Request> inputs);

  // Writes all that it can. False, after a message, if anything failed.
  bool write(const Report& report) const;

 private:
  void save(const Report& report) const;

  const Options& options_;
  std::optional<std::filesystem::path> file_;
  const Format* format_;
};

// Throws Error if `output` is one of the inputs.
void refuse_overwriting(const std::string& output, std::span<const std::string> inputs);

// Throws Error if what was written there is lost.
void flush_standard_output();

}  // namespace bench
