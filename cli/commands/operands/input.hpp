#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flags/options.hpp"
#include "measure/launcher.hpp"
#include "platform/temporary.hpp"
#include "programs/program.hpp"
#include "results/report.hpp"

namespace bench {

struct InputFile {
  std::string file;  // as it was typed; with --commands, the command line
  std::string label;
  std::filesystem::path folder;       // where `file` is taken from, and workers run; empty for here
  Origin origin;                      // as far as the checkout tells it
  std::shared_ptr<const void> lease;  // on that folder
};

// An opened operand: a plugin, a program, or recorded times.
struct Input {
  InputFile source;
  std::vector<std::string> names;  // of its tests
  std::shared_ptr<PluginFile> plugin;
  Report recorded;  // a result for each name, unless it is a plugin
  std::unique_ptr<TemporaryFolder> build_folder;
  std::shared_ptr<const Program> program;  // for which `plugin` then stands

  bool is_plugin() const { return plugin && !program; }
};

// Builds a source file first. Throws Error.
Input open_input(const InputFile& source, const CommandOptions& options, Launcher& launcher);

// Enough to tell its kind. Throws Error if it cannot be read.
std::string head_of(const InputFile& source);

// Refuses code, and never runs it.
Report read_recorded(const InputFile& source);

// Tells one build from another in saved results.
std::string hash_of(const std::filesystem::path& file);

}  // namespace bench
