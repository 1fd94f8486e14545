#include "programs/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <sstream>
#include <utility>

#include "error.hpp"
#include "import/import.hpp"
#include "platform/system.hpp"
#include "text/words.hpp"

namespace bench {

std::vector<std::string> words_of_command(const std::string& line, bool uses_shell) {
  if (line.find_first_not_of(" \t\r\n") == std::string::npos)
    throw Error("a command is empty; give a command line in quotes");
  if (uses_shell) return shell_arguments(line);
  const std::string origin = fmt::format("the command `{}`", line);
  if (const auto sign = first_shell_operator(line, origin)) {
    throw Error(
        fmt::format("{} holds a pipe, a redirection or the like ({}), but runs without a shell; "
                    "add --shell, or quote that word",
                    origin, *sign));
  }
  auto words = split_words(line, origin);
  if (words[0].find('=') < words[0].find_first_of("/\\")) {
    throw Error(fmt::format(
        "{} sets a variable, but runs without a shell; begin it with `env`, or add --shell",
        origin));
  }
  if (std::error_code unknown; !on_windows && words[0].find('/') == std::string::npos &&
                               exists(to_path(words[0]), unknown) && !find_on_path(words[0])) {
    throw Error(fmt::format(
        "{0} is not on PATH; write ./{0} or, if it is an argument, put the whole command in quotes",
        words[0]));
  }
  return words;
}

Program::Program(std::vector<std::string> words, std::vector<std::string> prepare,
                 const std::filesystem::path& folder, Duration timeout, bool keeps_output)
    : command_{.argv = std::move(words),
               .folder = folder,
               .output = keeps_output ? scratch_.path() / "output" : null_device,
               .errors = scratch_.path() / "errors"},
      prepare_{.argv = std::move(prepare),
               .folder = folder,
               .output = null_device,
               .errors = command_.errors},
      timeout_(timeout) {}

Program::Run Program::run() const {
  if (!prepare_.argv.empty()) run_to_end(prepare_, "--prepare ");
  return run_to_end(command_, "");
}

std::string Program::last_output() const {
  std::ostringstream text;
  text << std::ifstream(command_.output, std::ios::binary).rdbuf();
  return std::move(text).str();
}

// It empties the file, which would otherwise grow for as long as a command prints.
std::string Program::take_end_of_errors() const {
  constexpr std::uintmax_t longest = 600;
  std::error_code absent;
  const std::uintmax_t size = file_size(command_.errors, absent);
  if (absent || size == 0) return "";
  std::string end(std::min(size, longest), '\0');
  std::ifstream(command_.errors, std::ios::binary)
      .seekg(static_cast<std::streamoff>(size - end.size()))
      .read(end.data(), std::ssize(end));
  resize_file(command_.errors, 0, absent);
  std::erase(end, '\r');
  // It gets saved, and reports get shared.
  for (const auto& [path, sign] : {std::pair(to_utf8((command_.folder / "").parent_path()), "."),
                                   {environment_variable("HOME").value_or(""), "~"}}) {
    if (path.size() > 1) boost::algorithm::replace_all(end, path, sign);
  }
  end.erase(end.find_last_not_of(" \n") + 1);
  return size > longest ? end.substr(end.find('\n') + 1) : end;
}

Program::Run Program::run_to_end(const Command& command, std::string_view subject) const {
  using std::chrono::steady_clock;
  const Duration nap = std::min<Duration>(timeout_, std::chrono::milliseconds(250));
  const auto start = steady_clock::now();
  const Process process(command);
  std::string errors;
  for (Duration waited = nap;; waited += nap) {
    const auto exit = process.wait(nap);
    const Duration wall = steady_clock::now() - start;
    if (std::string newer = take_end_of_errors(); !newer.empty()) errors = ": " + std::move(newer);
    if (exit && exit->code == 0) return {wall, *exit};
    if (exit) {
      throw Error(exit->crash.empty()
                      ? fmt::format("{}exited with code {}{}", subject, exit->code, errors)
                      : fmt::format("{}crashed with {}{}", subject, exit->crash, errors));
    }
    if (waited >= timeout_) {
      throw Error(fmt::format(
          "{}hung, and was killed after {:.3g} s (if it needs longer, raise --timeout){}", subject,
          std::chrono::duration<double>(timeout_).count(), errors));
    }
    if (is_regular_file(command.output))
      check_recorded_size(file_size(command.output), "its output");
  }
}

}  // namespace bench
