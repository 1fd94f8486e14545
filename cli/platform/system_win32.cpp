#include "platform/system.hpp"

#include "platform/api_win32.hpp"

// The C runtime's own parser. CommandLineToArgvW would load the shell's DLLs into every worker.
extern "C" __declspec(dllimport) int __wgetmainargs(  // NOLINT(bugprone-reserved-identifier)
    int* argc, wchar_t*** argv, wchar_t*** environment, int expand_wildcards, int* new_mode);

namespace bench {

std::vector<std::string> program_arguments(int argc, char** /*argv*/) {
  wchar_t** wide_argv = nullptr;
  wchar_t** environment = nullptr;
  int new_mode = 0;
  __wgetmainargs(&argc, &wide_argv, &environment, 0, &new_mode);
  std::vector<std::string> arguments;
  for (int i = 1; i < argc; ++i) arguments.push_back(narrow(wide_argv[i]));
  return arguments;
}

std::optional<std::string> environment_variable(const std::string& name) {
  const wchar_t* value = _wgetenv(widen(name).c_str());
  if (value == nullptr || *value == L'\0') return std::nullopt;
  return narrow(value);
}

std::filesystem::path executable_path() { return file_of(nullptr); }

}  // namespace bench
