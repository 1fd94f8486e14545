#include "commands/destination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <random>

#include "commands/operands/file_kind.hpp"
#include "commands/tell_user.hpp"
#include "compile/compile.hpp"
#include "error.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"
#include "text/unicode.hpp"

namespace bench {
namespace {

// Such a name may stand for a file that the shell has opened, and others write to as well.
bool names_a_descriptor(std::string_view name) {
  return name.starts_with("/dev/std") || name.starts_with("/dev/fd/");
}

// A file that takes the place of `target` only once it is whole. A device is written directly.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& target) : name_(to_utf8(target)) {
    std::error_code ignored;
    const auto old = status(target, ignored);
    if (is_directory(old)) fail("it is a folder");
    if (is_regular_file(old) && !std::ofstream(target, std::ios::app)) fail(std::strerror(errno));
    if ((is_regular_file(old) || !exists(old)) && !names_a_descriptor(name_)) {
      target_ = exists(old) ? canonical(target) : target;  // through a link, not over it
      draft_ = target_.parent_path() / fmt::format(".bench-{:x}.tmp", std::random_device{}());
    }
    stream.open(draft_.empty() ? target : draft_, std::ios::binary | std::ios::app);
    if (!stream) fail(std::strerror(errno));
    if (is_regular_file(old)) permissions(draft_, old.permissions(), ignored);
  }

  ~Draft() {
    stream.close();
    std::error_code ignored;
    remove(draft_, ignored);
  }

  void close() {
    stream.close();
    if (!stream) fail(std::strerror(errno));
  }

  void commit() {
    close();
    std::error_code error;
    if (!draft_.empty()) rename(draft_, target_, error);
    if (error) fail(error.message());
  }

  std::ofstream stream;

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("cannot write {}: {}; give -o another file", name_, cause));
  }

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

std::string extension_of(const std::filesystem::path& file) {
  return lower_case(to_utf8(file.extension()));
}

bool is_named_like_code(const std::filesystem::path& file) {
  constexpr std::array others{".h", ".hh", ".hpp", ".hxx", ".rs", ".go", ".a", ".o", ".so", ".dll"};
  return is_source_file(file) || std::ranges::count(others, extension_of(file)) > 0;
}

// Among several files, --format serves only those whose extension says nothing.
const Format& format_for(std::string_view output, const CommandOptions& options) {
  const auto all = formats();
  const std::string extension = extension_of(to_path(output));
  const auto by_extension =
      extension.empty() ? all.end() : std::ranges::find(all, extension, &Format::extension);
  if (by_extension != all.end() && (!options.format || options.outputs.size() > 1))
    return *by_extension;
  return options.format ? *std::ranges::find(all, *options.format, &Format::name) : all.front();
}

void refuse_unwritable(const std::string& output, const Format& format,
                       const CommandOptions& options) {
  const auto file = to_path(output);
  if (output.empty()) throw Error("-o is empty; name a file");
  if (is_named_like_code(file)) {
    throw Error(
        fmt::format("-o {} is named like code, but gets a report; try -o saved.json", output));
  }
  std::error_code ignored;
  // A pipe's reader would take a trial for the report.
  if (is_other(file, ignored) || names_a_descriptor(output)) return;
  if (is_regular_file(file, ignored) && is_compiled(head_of({output, output}))) {
    throw Error(fmt::format("-o {} would overwrite compiled code; name another file", output));
  }
  Draft trial(file);
  trial.stream << '\n';  // a full disk still has room for an empty file
  trial.close();
  if (!options.format && format.extension != extension_of(file)) {
    tell_user(
        fmt::format("{} gets only the table; to keep the samples, end its name in .json", output));
  }
}

Style terminal_style(bool details) {
  const auto width = terminal_width(Stream::output);
  return {.colour =
              width && !environment_variable("NO_COLOR") && environment_variable("TERM") != "dumb",
          .width = width.value_or(0),
          .details = details};
}

}  // namespace

void refuse_overwriting(const std::string& output, std::span<const std::string> inputs) {
  for (const std::string& input : inputs) {
    std::error_code different;
    if (!equivalent(to_path(output), to_path(input), different)) continue;
    throw Error(fmt::format("-o {} would overwrite an input; name another file", output));
  }
}

void flush_standard_output() {
  if (std::cout.flush()) return;
  std::cout.clear();
  std::cout << '\n' << std::flush;  // for the cause, which a long report has since overwritten
  const int cause = errno;
  std::cout.clear();
  if (cause == EPIPE || (on_windows && cause == EINVAL)) return;
  throw Error(fmt::format("cannot write to standard output: {}; use -o to keep the report",
                          std::strerror(cause)));
}

Destination::Destination(const CommandOptions& options, std::span<const Request> inputs)
    : options_(options) {
  for (const std::string& output : options.outputs) {
    if (output == "-" || output == "/dev/stdout") {
      is_printed_too_ = true;
      continue;
    }
    for (const Request& input : inputs) refuse_overwriting(output, {&input.source.file, 1});
    files_.push_back({to_path(output), &format_for(output, options)});
    refuse_unwritable(output, *files_.back().format, options);
  }
}

void Destination::refuse_formats_without_history() const {
  std::vector formats{&format_for("", options_)};
  for (const File& file : files_) formats.push_back(file.format);
  for (const Format* format : formats) {
    if (!format->holds_history)
      throw Error(
          fmt::format("{} has no place for a history; choose another format", format->name));
  }
}

bool Destination::write(const Report& report) const {
  const auto attempt = [](const auto& action) {
    try {
      action();
      return true;
    } catch (const Error& error) {
      tell_user(error.what());
      return false;
    }
  };
  bool is_saved = true;
  for (const File& file : files_) {
    is_saved &= attempt([&] {
      Draft draft(file.path);
      file.format->write(report, {.details = options_.settings.details}, draft.stream);
      draft.commit();
    });
  }
  if (options_.quiet && is_saved && !is_printed_too_) return true;
  const Format& format =
      is_printed_too_ || files_.empty() ? format_for("", options_) : formats().front();
  format.write(report, terminal_style(options_.settings.details), std::cout);
  return attempt(flush_standard_output) && is_saved;
}

}  // namespace bench
