#include "commands/operands/input.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "commands/operands/file_kind.hpp"
#include "compile/compile.hpp"
#include "error.hpp"
#include "import/import.hpp"
#include "measure/running_test.hpp"
#include "platform/interrupt.hpp"
#include "platform/library.hpp"
#include "platform/system.hpp"
#include "programs/printed_times.hpp"
#include "results/limits.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

fs::path path_of(const InputFile& source) { return source.folder / to_path(source.file); }

std::ifstream open_file(const InputFile& source) {
  const std::string& name = source.folder.empty() ? source.file : source.label;
  std::error_code ignored;
  if (is_directory(path_of(source), ignored)) {
    throw Error(fmt::format("{} is a folder; name a plugin or a file of recorded times", name));
  }
  std::ifstream stream(path_of(source), std::ios::binary);
  if (!stream && (errno == ENOENT || errno == ENAMETOOLONG || errno == EINVAL)) {
    const std::string first_word = source.file.substr(0, source.file.find(' '));
    if (find_on_path(first_word) ||
        (first_word != source.file && exists(to_path(first_word), ignored))) {
      throw Error(fmt::format("no such file: {}; {}", name, command_advice));
    }
    throw Error(fmt::format("no such file: {}; check the path, or build it first", name));
  }
  if (!stream) {
    throw Error(fmt::format("cannot read {}: {}; check the file", name, std::strerror(errno)));
  }
  return stream;
}

// Appends, until `bytes` is that long or the stream ends.
void read_up_to(std::uintmax_t size, std::istream& stream, std::string& bytes) {
  std::array<char, 1 << 16> block;
  while (stream && bytes.size() < size) {
    const auto wanted = std::min<std::uintmax_t>(block.size(), size - bytes.size());
    stream.read(block.data(), static_cast<std::streamsize>(wanted));
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    throw_if_interrupted();
  }
}

// Nothing for a plugin. The file may be a pipe, and so is read only once.
std::optional<Report> read_unless_plugin(const InputFile& source) {
  std::ifstream file = source.file == "-" ? std::ifstream() : open_file(source);
  std::istream& stream = source.file == "-" ? std::cin : file;
  std::string bytes;
  read_up_to(file_head_size, stream, bytes);
  if (is_plugin(bytes, source.label)) return std::nullopt;
  if (bytes.starts_with("#!"))
    throw Error(fmt::format("{} is a script; {}", source.label, command_advice));

  std::error_code unknown;
  const auto size = file_size(path_of(source), unknown);
  if (!unknown) {
    check_recorded_size(size, source.label);
    bytes.reserve(size);
  }
  read_up_to(max_recorded_bytes + 1, stream, bytes);
  return import_report(std::move(bytes), source.label);
}

void compile_source(const InputFile& source, const fs::path& plugin, const std::string& flags) {
  try {
    compile_plugin({to_path(source.file)}, plugin, flags, source.folder);
  } catch (const Error& error) {
    if (source.folder.empty()) throw;
    throw Error(fmt::format("{}: {}", source.label, error.what()));
  }
}

Input open_command(const InputFile& source, const CommandOptions& options) {
  const auto words = [&](const std::string& line) {
    return words_of_command(line, options.uses_shell);
  };
  Input input{
      .source = source,
      .plugin = std::make_shared<PluginFile>(
          PluginFile{.operand = source.label,
                     .kind = options.reads_times ? TestKind::printed_time : TestKind::command}),
      .program = std::make_shared<Program>(
          words(source.file),
          options.prepare_command ? words(*options.prepare_command) : std::vector<std::string>{},
          source.folder, options.timeout, options.reads_times)};
  if (!options.reads_times) {
    input.names = {source.file};
    return input;
  }
  try {
    for (const Result& result : read_printed_times(*input.program).results)
      input.names.push_back(result.name);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot read times from `{}`: {}", source.label, error.what()));
  }
  return input;
}

}  // namespace

std::string head_of(const InputFile& source) {
  std::ifstream file = open_file(source);
  std::string head;
  read_up_to(file_head_size, file, head);
  return head;
}

Report read_recorded(const InputFile& source) {
  if (!is_source_file(path_of(source))) {
    if (auto report = read_unless_plugin(source)) return std::move(*report);
  }
  throw Error(
      fmt::format("{} is code, not saved results; measure it with `bench run`", source.label));
}

Input open_input(const InputFile& source, const CommandOptions& options, Launcher& launcher) {
  if (options.has_commands) return open_command(source, options);
  Input input{source};
  fs::path plugin = path_of(source);
  if (is_source_file(plugin)) {
    open_file(source);
    input.build_folder = std::make_unique<TemporaryFolder>();
    plugin = input.build_folder->path() / ("plugin" + std::string(plugin_extension));
    compile_source(source, plugin, options.compiler_flags);
  } else if (auto report = read_unless_plugin(source)) {
    input.recorded = std::move(*report);
    for (const Result& result : input.recorded.results) input.names.push_back(result.name);
    return input;
  } else if (source.file == "-") {
    throw Error("a plugin cannot be loaded from standard input; name its file");
  }

  input.plugin = std::make_shared<PluginFile>(
      PluginFile{source.label, fs::absolute(plugin), source.folder, options.plugin_arguments});
  input.names = list_tests(launcher, *input.plugin);
  check_test_count(input.names.size());
  return input;
}

std::string hash_of(const fs::path& file) {
  boost::crc_32_type crc;
  std::ifstream stream(file, std::ios::binary);
  for (std::string block; stream; block.clear()) {
    read_up_to(1 << 16, stream, block);
    crc.process_bytes(block.data(), block.size());
  }
  return fmt::format("crc32:{:08x}", crc.checksum());
}

}  // namespace bench
