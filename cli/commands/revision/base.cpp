#include "commands/revision/base.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands/revision/checkout.hpp"
#include "commands/revision/checkout_cache.hpp"
#include "commands/revision/git.hpp"
#include "commands/tell_user.hpp"
#include "compile/compile.hpp"
#include "error.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "text/split.hpp"
#include "text/words.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// The path from the top of the working tree, if it leads into it. Links further down stay as they
// are: a build folder may be one.
std::optional<fs::path> within(const Repository& repository, const fs::path& path) {
  const fs::path whole = absolute(path).lexically_normal();
  fs::path top;
  for (const fs::path& part : whole) {
    std::error_code different;
    if (equivalent(top /= part, repository.tree, different)) return whole.lexically_relative(top);
  }
  return std::nullopt;
}

// They change what a build makes. Compilers read the paths themselves; the flags are for `make`.
constexpr std::array path_variables{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
constexpr std::array flag_variables{"CFLAGS",  "CXXFLAGS",  "CPPFLAGS",
                                    "LDFLAGS", "RUSTFLAGS", "GOFLAGS"};

// As in `/x`, `-isystem/x`, `DIR=~/x` or `$HOME/x`.
fs::path path_in(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(std::min(word.find_first_of("/~$"), word.size()));
  for (const std::string_view home : {"~/", "$HOME/", "${HOME}/"}) {
    if (!word.starts_with(home)) continue;
    return to_path(environment_variable("HOME").value_or("")) / to_path(word.substr(home.size()));
  }
  return to_path(word);
}

// The base would be built from the working tree's code.
void refuse_absolute_paths(const Repository& repository, std::string_view origin,
                           const std::string& text) {
  auto words = split_words(text, origin);
  std::erase_if(words, [](const std::string& word) {
    return word.find("-prefix-map=") != std::string::npos;  // changes only names
  });
  for (const char separator : {'=', ' ', ';', ',', ':'}) {  // as in CFLAGS='-g -Wp,-I/x'
    for (const std::string& word : std::vector(words)) {
      const auto parts = split(word, separator);
      if (parts.size() > 1) words.insert(words.end(), parts.begin(), parts.end());
    }
  }
  for (const std::string& word : words) {
    const fs::path path = path_in(word);
    if (!path.is_absolute()) continue;
    if (const auto inside = within(repository, path); inside && repository.tracks(*inside)) {
      throw Error(
          fmt::format("{} names {}, so both sides would use the working tree's code; make "
                      "the path relative",
                      origin, to_utf8(path)));
    }
  }
}

std::vector<const char*> build_variables(bool has_build_command) {
  std::vector<const char*> names(path_variables.begin(), path_variables.end());
  if (has_build_command) names.insert(names.end(), flag_variables.begin(), flag_variables.end());
  return names;
}

void run_build(const std::string& command, const fs::path& folder, std::string_view where) {
  if (const int code = run_command(shell_arguments(command), folder); code != 0) {
    throw Error(
        fmt::format("--build failed {} with exit code {}; see its messages above", where, code));
  }
}

// The operand, from the current folder, once it is built.
Operand prepare_working_tree(const Repository& repository, const Options& options) {
  if (options.build_command) run_build(*options.build_command, {}, "in the working tree");
  const Operand operand = split_operand(options.operands[0]);
  const fs::path file = to_path(operand.file);
  const auto inside = operand.file.empty() ? std::nullopt : within(repository, file);
  if (!inside) {
    throw Error(fmt::format("'{}' is not in the working tree; name a file there", operand.file));
  }
  if (!options.build_command && !is_source_file(file) && !repository.tracks(*inside)) {
    throw Error(
        fmt::format("git does not track {}; say how to make it, as in --build make", operand.file));
  }
  if (!exists(file)) {
    throw Error(fmt::format("no such file: {}; check the path{}", operand.file,
                            options.build_command ? ", and that --build makes it" : ""));
  }
  const fs::path here = within(repository, fs::current_path()).value_or(".");
  return {to_utf8(inside->lexically_relative(here).generic_u8string()), operand.pattern};
}

// All that we know to change what a checkout holds. A base that an earlier CFLAGS built would
// differ from the working tree for no reason in the code.
std::string cache_key(const Repository& repository, const std::string& commit, const fs::path& here,
                      const std::optional<std::string>& command) {
  const auto submodules = ask_git({"config", "--get-regexp", R"(^submodule\..*\.url$)"});
  std::string key = fmt::format("{}\n{}\n{}\n", to_utf8(repository.common_folder), commit,
                                submodules.value_or(""));
  if (!command) return key;
  auto names = build_variables(true);
  names.insert(names.end(), {"CC", "CXX"});
  for (const char* name : names) {
    key += fmt::format("{}={}\n", name, environment_variable(name).value_or(""));
  }
  return key + fmt::format("{}\n{}\n", to_utf8(here), *command);
}

}  // namespace

std::vector<Request> requests_against_base(const Options& options) {
  if (options.operands.size() != 1) {
    throw Error("with --base, give one operand, as in `bench compare --base main tests.cpp`");
  }
  const auto repository = Repository::around_here();
  const std::string revision = options.base.value_or("");
  const std::string commit = repository.commit_of(revision);
  const std::string name = revision == commit ? commit.substr(0, 12) : revision;
  const auto& command = options.build_command;
  refuse_absolute_paths(repository, "--flags", options.compiler_flags);
  refuse_absolute_paths(repository, "--build", command.value_or(""));
  for (const char* variable : build_variables(command.has_value())) {
    refuse_absolute_paths(repository, variable, environment_variable(variable).value_or(""));
  }

  const CheckoutCache cache;  // first, so that two runs do not build in one working tree at once
  const Operand operand = prepare_working_tree(repository, options);
  const std::string& file = operand.file;
  const fs::path here = within(repository, fs::current_path()).value_or(".");

  static CachedFolder base;  // workers need it until the program ends
  base = cache.get(cache_key(repository, commit, here, command), [&](const fs::path& tree) {
    if (command && !options.quiet) tell_user(fmt::format("building {} in {}", name, to_utf8(tree)));
    check_out(repository, commit, tree);
    if (!command) return;
    create_directories(tree / here);
    run_build(*command, tree / here, "at " + name);
    if (exists(tree / here / to_path(file))) return;
    throw Error(
        fmt::format("--build made no {} at {}; it must work in a fresh checkout", file, name));
  });

  const fs::path folder = (base.path / here).lexically_normal();
  create_directories(folder);
  if (!exists(folder / to_path(file))) {
    throw Error(fmt::format("{} has no {}; choose a revision that has it", name, file));
  }
  return {{{file, file + "@" + name, folder}, operand.pattern}, {{file, file}, operand.pattern}};
}

}  // namespace bench
