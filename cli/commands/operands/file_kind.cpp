#include "commands/operands/file_kind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "error.hpp"
#include "platform/library.hpp"
#include "platform/system.hpp"

namespace bench {
namespace {

using namespace std::string_view_literals;

struct Architecture {
  std::string_view name;
  std::uint32_t elf_number;
  std::uint32_t pe_number;
};

constexpr std::array<Architecture, 5> architectures{{{"x86-64", 62, 0x8664},
                                                     {"x86", 3, 0x14c},
                                                     {"arm64", 183, 0xaa64},
                                                     {"arm", 40, 0x1c4},
                                                     {"riscv", 243, 0x5064}}};

struct CompiledFile {
  bool for_windows;
  std::string_view architecture;
  bool is_library;
};

// Little-endian; bytes past the end count as zero.
std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size && offset + i < bytes.size(); ++i) {
    value |= std::uint32_t{static_cast<std::uint8_t>(bytes[offset + i])} << (8 * i);
  }
  return value;
}

std::string_view architecture_with(std::uint32_t Architecture::*field, std::uint32_t number) {
  const auto* const found = std::ranges::find(architectures, number, field);
  return found != architectures.end() ? found->name : "unknown";
}

std::optional<CompiledFile> compiled_file(std::string_view head) {
  if (head.starts_with("\177ELF")) {
    return CompiledFile{false, architecture_with(&Architecture::elf_number, number_at(head, 18, 2)),
                        number_at(head, 16, 2) == 3};
  }
  const std::size_t header = number_at(head, 0x3c, 4);
  if (head.starts_with("MZ") && header < head.size() && head.substr(header, 4) == "PE\0\0"sv) {
    return CompiledFile{true,
                        architecture_with(&Architecture::pe_number, number_at(head, header + 4, 2)),
                        (number_at(head, header + 22, 2) & 0x2000) != 0};
  }
  if (head.starts_with("!<arch>\n")) return CompiledFile{on_windows, own_architecture, false};
  return std::nullopt;
}

}  // namespace

bool is_compiled(std::string_view head) { return compiled_file(head).has_value(); }

bool is_plugin(std::string_view head, std::string_view label) {
  const auto file = compiled_file(head);
  if (!file) return false;
  if (file->for_windows != on_windows) {
    throw Error(fmt::format("{} is built for {}; build it for this system", label,
                            file->for_windows ? "Windows" : "Linux or Unix"));
  }
  if (file->architecture != own_architecture) {
    throw Error(fmt::format("{} is built for another architecture ({}); build it for {}", label,
                            file->architecture, own_architecture));
  }
  if (!file->is_library) {
    throw Error(
        fmt::format("{} is not a shared library; link it with -shared or use `bench build`; {}",
                    label, command_advice));
  }
  return true;
}

}  // namespace bench
