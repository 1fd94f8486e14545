#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

inline constexpr std::string_view own_architecture =
#if defined(__x86_64__) || defined(_M_X64)
    "x86-64";
#elif defined(__i386__) || defined(_M_IX86)
    "x86";
#elif defined(__aarch64__) || defined(_M_ARM64)
    "arm64";
#elif defined(__arm__)
    "arm";
#elif defined(__riscv)
    "riscv";
#else
    "unknown";
#endif

inline constexpr std::string_view null_device = on_windows ? "NUL" : "/dev/null";
inline constexpr std::string_view plugin_extension = on_windows ? ".dll" : ".so";

// Strings are UTF-8 everywhere, which a path's own conversions do not assume.
inline std::filesystem::path to_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

inline std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// The program's arguments, without its own name.
std::vector<std::string> program_arguments(int argc, char** argv);

// Empty counts as unset.
std::optional<std::string> environment_variable(const std::string& name);

std::filesystem::path executable_path();

// The file that starting this name would run, with links resolved.
std::optional<std::filesystem::path> find_on_path(std::string_view program);

}  // namespace bench
