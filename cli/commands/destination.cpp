#include "commands/destination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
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
  return boost::algorithm::to_lower_copy(to_utf8(file.extension()), std::locale::classic());
}

bool is_named_like_code(const std::filesystem::path& file) {
  constexpr std::array others{".h", ".hh", ".hpp", ".hxx", ".rs", ".go", ".a", ".o", ".so", ".dll"};
  return is_source_file(file) || std::ranges::count(others, extension_of(file)) > 0;
}

const Format& format_for(const Options& options) {
  const std::string extension = extension_of(to_path(options.output.value_or("")));
  for (const Format& format : formats()) {
    if (options.format ? format.name == *options.format
                       : !extension.empty() && format.extension == extension) {
      return format;
    }
  }
  return formats().front();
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
  throw Error(fmt::format("cannot write to standard output: {}; use -o to keep the report",
                          std::strerror(errno)));
}

Destination::Destination(const Options& options, std::span<const Request> inputs)
    : options_(options), format_(&format_for(options)) {
  if (options.output.value_or("-") == "-" || options.output == "/dev/stdout") return;
  if (options.output->empty()) throw Error("-o is empty; name a file");
  file_ = to_path(*options.output);
  for (const Request& input : inputs) refuse_overwriting(*options.output, {&input.source.file, 1});
  if (is_named_like_code(*file_)) {
    throw Error(fmt::format("-o {} is named like code, but gets a report; try -o saved.json",
                            *options.output));
  }

  std::error_code ignored;
  // A pipe's reader would take a trial for the report.
  if (is_other(*file_, ignored) || names_a_descriptor(*options.output)) return;
  if (is_regular_file(*file_, ignored) &&
      is_compiled(head_of({*options.output, *options.output}))) {
    throw Error(
        fmt::format("-o {} would overwrite compiled code; name another file", *options.output));
  }
  Draft trial(*file_);
  trial.stream << '\n';  // a full disk still has room for an empty file
  trial.close();
  if (!options.format && format_->extension != extension_of(*file_)) {
    tell_user(fmt::format("{} gets only the table; to keep the samples, end its name in .json",
                          *options.output));
  }
}

void Destination::save(const Report& report) const {
  Draft draft(*file_);
  format_->write(report, {.details = options_.settings.details}, draft.stream);
  draft.commit();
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
  const bool is_saved = !file_ || attempt([&] { save(report); });
  const bool is_asked_for = options_.output && !file_;
  if (options_.quiet && is_saved && !is_asked_for) return true;
  const Format& format = file_ ? formats().front() : *format_;
  format.write(report, terminal_style(options_.settings.details), std::cout);
  return attempt(flush_standard_output) && is_saved;
}

}  // namespace bench
