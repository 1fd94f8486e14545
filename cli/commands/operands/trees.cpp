#include "commands/operands/trees.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "commands/tell_user.hpp"
#include "compile/compile.hpp"
#include "error.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "revision/checkout.hpp"
#include "revision/checkout_cache.hpp"
#include "revision/git.hpp"
#include "revision/snapshot.hpp"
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

// Both sides would be built from the working tree's code, or would run what was built there.
void refuse_absolute_paths(const Repository& repository, std::string_view origin,
                           const std::string& text, bool is_run = false) {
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
    const auto inside = within(repository, path);
    if (inside && (is_run || repository.tracks(*inside))) {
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
        fmt::format("--build failed in {} with exit code {}; see its messages above", where, code));
  }
}

// Build tools do not notice a new compiler. A wrapper such as ccache is known only by its version.
std::string toolchain_key() {
  std::string key;
  for (const char* name : {"cc", "c++", "gcc", "g++", "clang", "clang++", "ld", "rustc", "go"}) {
    if (const auto program = find_on_path(name)) {
      key += fmt::format("{} {}\n", to_utf8(*program),
                         last_write_time(*program).time_since_epoch().count());
    }
  }
  for (const char* variable : {"CC", "CXX"}) {
    const auto compiler = environment_variable(variable);
    if (compiler) key += ask(shell_arguments(*compiler + " --version")).value_or("") + *compiler;
  }
  return key;
}

// All that we know to change what a build makes, and that it may not notice by itself.
std::string build_key(const Repository& repository, const fs::path& here,
                      const std::optional<std::string>& command) {
  const auto submodules = ask_git({"config", "--get-regexp", R"(^submodule\..*\.url$)"});
  std::string key =
      fmt::format("{}\n{}\n", to_utf8(repository.common_folder), submodules.value_or(""));
  if (!command) return key;
  for (const char* name : build_variables(true)) {
    key += fmt::format("{}={}\n", name, environment_variable(name).value_or(""));
  }
  return key + fmt::format("{}\n{}\n{}\n", toolchain_key(), to_utf8(here), *command);
}

}  // namespace

Trees::Trees(const CommandOptions& options)
    : options_(options), here_(within(repository, fs::current_path()).value_or(".")) {
  const auto& command = options.build_command;
  refuse_absolute_paths(repository, "--flags", options.compiler_flags);
  refuse_absolute_paths(repository, "--build", command.value_or(""));
  refuse_absolute_paths(repository, "--prepare", options.prepare_command.value_or(""));
  for (const char* variable : build_variables(command.has_value())) {
    refuse_absolute_paths(repository, variable, environment_variable(variable).value_or(""));
  }
  key_ = build_key(repository, here_, command);
}

Request Trees::at_commit(const Operand& operand, const std::string& commit,
                         const std::string& name) {
  return request(operand,
                 {key_ + commit, name, "@" + name, {.commit = commit}, [&](const fs::path& top) {
                    check_out(repository, commit, top);
                  }});
}

Request Trees::in_snapshot(const Operand& operand) {
  const Snapshot snapshot(repository);
  return request(operand,
                 {key_ + snapshot.key(), "the working tree", "", {}, [&](const fs::path& top) {
                    snapshot.create(top);
                  }});
}

Operand Trees::operand_within(const Operand& operand) const {
  if (options_.has_commands) {
    refuse_absolute_paths(repository, "the command", operand.file, true);
    for (const std::string& word : split_words(operand.file, "the command")) {
      const auto program = to_path(word).has_parent_path() ? std::nullopt : find_on_path(word);
      if (program) refuse_absolute_paths(repository, "PATH", shell_quoted(to_utf8(*program)), true);
    }
    for (const char* variable : {"LD_LIBRARY_PATH", "PYTHONPATH", "NODE_PATH", "CLASSPATH"}) {
      refuse_absolute_paths(repository, variable,
                            shell_quoted(environment_variable(variable).value_or("")), true);
    }
    return operand;
  }
  const fs::path file = to_path(operand.file);
  const auto inside = operand.file.empty() ? std::nullopt : within(repository, file);
  if (!inside) {
    throw Error(fmt::format("'{}' is not in the working tree; name a file there", operand.file));
  }
  if (!options_.build_command && !is_source_file(file) && !repository.tracks(*inside)) {
    throw Error(
        fmt::format("git does not track {}; say how to make it, as in --build make", operand.file));
  }
  return {to_utf8(inside->lexically_relative(here_).generic_u8string()), operand.pattern};
}

std::shared_ptr<const CachedFolder> Trees::build(const Tree& tree) {
  if (auto folder = built_[tree.key].lock()) return folder;
  const auto prepare = [&](const fs::path& top, bool is_new) {
    if (is_new) tree.create(top);
    create_directories(top / here_);
    if (!options_.build_command) return;
    if (!options_.quiet) tell_user(fmt::format("building {} in {}", tree.place, to_utf8(top)));
    run_build(*options_.build_command, top / here_, tree.place);
  };
  auto folder = std::make_shared<const CachedFolder>(cached_folder(tree.key, prepare));
  built_[tree.key] = folder;
  return folder;
}

Request Trees::request(const Operand& typed, const Tree& tree) {
  const auto [file, pattern] = operand_within(typed);
  const auto lease = build(tree);
  const fs::path folder = (lease->path / here_).lexically_normal();
  if (options_.has_commands || exists(folder / to_path(file)))
    return {{file, file + tree.suffix, folder, tree.origin, lease}, pattern};
  throw Error(options_.build_command
                  ? fmt::format("--build made no {} in {}; it must work in a fresh checkout", file,
                                tree.place)
                  : fmt::format("{} has no {}; a new test can be checked once it is merged, and "
                                "git must not ignore it",
                                tree.place, file));
}

}  // namespace bench
