#include "compile/compile.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "compile/headers.hpp"
#include "error.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "platform/temporary.hpp"
#include "text/words.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

enum class Language { c, cpp };

bool is_c(const fs::path& file) { return file.extension() == ".c"; }

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

// A compiler reads "-x.c" as an option, and "@x.c" as a file of options.
std::string file_argument(const fs::path& file) {
  const std::string name = to_utf8(file);
  return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

void write_headers(const fs::path& folder) {
  for (const EmbeddedHeader& header : embedded_headers()) {
    const fs::path path = folder / header.path;
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << header.text << std::flush)) {
      throw Error("cannot write " + to_utf8(path) + "; free some space there");
    }
  }
}

// The variable may hold several words, as in "ccache g++", or a path with spaces.
Words compiler(Language language) {
  const bool c = language == Language::c;
  const std::string variable = c ? "CC" : "CXX";
  const std::string setting = environment_variable(variable).value_or("");
  if (std::error_code ignored; fs::is_regular_file(to_path(setting), ignored)) return {setting};
  if (Words words = split_words(setting, variable); !words.empty()) return words;
  if (on_windows) return {c ? "gcc" : "g++"};
  return {c ? "cc" : "c++"};
}

// docs/writing-tests.md gives the reason for each flag.
Words compile_command(Language language, const fs::path& headers, const fs::path& folder) {
  Words command = compiler(language);
  if (language == Language::cpp) command.emplace_back("-std=gnu++17");
  append(command, optimisation_flags());
  append(command, split_words(timing_compile_flags, ""));
  command.emplace_back("-pthread");
  // Equal sources then give equal files, wherever they were built.
  append(command, {"-fdebug-prefix-map=" + to_utf8(canonical(folder / ".")) + "=.",
                   "-fdebug-prefix-map=" + to_utf8(headers) + "=include"});
  append(command, {"-I" + to_utf8(headers), "-I" + to_utf8(headers / "bench" / "google")});
  return command;
}

Words link_flags() {
  Words flags = split_words(timing_link_flags, "");
  flags.emplace_back("-shared");
  if (!on_windows) flags.emplace_back("-Wl,-z,defs");
  return flags;
}

// One set of flags serves both languages, but Clang refuses the other's -std.
Words flags_for(Language language, Words flags) {
  std::erase_if(flags, [&](const std::string& flag) {
    const bool names_cpp = flag.find("++") != std::string::npos;
    return flag.starts_with("-std=") && names_cpp != (language == Language::cpp);
  });
  return flags;
}

void run_compiler(const Words& command, const fs::path& folder, const fs::path& source,
                  bool one_of_several) {
  if (run_command(command, folder) != 0) {
    throw Error("cannot build " + to_utf8(source) + (one_of_several ? " and the rest" : "") +
                "; see the messages of " + command.front() +
                " above. Other sources, libraries and -I go in --flags '...'");
  }
}

void check_files(const std::vector<fs::path>& sources, const fs::path& output,
                 const fs::path& folder) {
  if (sources.empty()) throw Error("nothing to build; name a C or C++ source file");
  for (const fs::path& source : sources) {
    if (!is_source_file(source)) {
      throw Error(to_utf8(source) +
                  " is not a C or C++ source file; pass libraries and objects in --flags");
    }
    if (std::error_code ignored; !fs::is_regular_file(folder / source, ignored)) {
      throw Error("there is no file " + to_utf8(source) + "; check the path");
    }
  }
  if (is_source_file(output)) {
    throw Error("the output " + to_utf8(output) + " is named like a source file; end it in " +
                std::string(plugin_extension));
  }
}

}  // namespace

Words optimisation_flags() { return {"-O2", "-DNDEBUG"}; }

bool is_source_file(const fs::path& file) {
  constexpr std::array extensions{".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".CPP"};
  return std::ranges::find(extensions, to_utf8(file.extension())) != extensions.end();
}

void compile_plugin(const std::vector<fs::path>& sources, const fs::path& output,
                    const std::string& flags, const fs::path& folder) {
  check_files(sources, output, folder);
  const Words user_flags = split_words(flags, "--flags");
  const TemporaryFolder scratch;
  write_headers(scratch.path());

  const Language language = std::ranges::all_of(sources, is_c) ? Language::c : Language::cpp;
  Words command = compile_command(language, scratch.path(), folder);
  for (const fs::path& source : sources) {
    if (language == Language::c || !is_c(source)) {
      command.push_back(file_argument(source));
      continue;
    }
    // The C++ compiler would take this file for C++.
    const std::string object = to_utf8(scratch.path() / (std::to_string(command.size()) + ".o"));
    Words c_command = compile_command(Language::c, scratch.path(), folder);
    append(c_command, {"-c", file_argument(source), "-o", object});
    append(c_command, flags_for(Language::c, user_flags));
    run_compiler(c_command, folder, source, false);
    command.push_back(object);
  }
  append(command, link_flags());
  append(command, {"-o", file_argument(output)});
  append(command, flags_for(language, user_flags));
  command.emplace_back("-lm");
  run_compiler(command, folder, sources.front(), sources.size() > 1);
}

}  // namespace bench
