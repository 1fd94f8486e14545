// A library's file: its header, and its tables of symbols and relocations.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <string>

#include "commands/operands/file_kind.hpp"
#include "error.hpp"
#include "platform/elf_file_posix.hpp"
#include "require.hpp"

using namespace bench;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const int file = memfd_create("library", 0);
  const auto length = static_cast<off_t>(size);
  require(ftruncate(file, length) == 0 && pwrite(file, data, size, 0) == length);
  try {
    if (!is_plugin(std::string(data, data + size).substr(0, file_head_size), "input")) return 0;
    const ElfFile elf("/proc/self/fd/" + std::to_string(file));
    elf.for_each_defined_function([&](std::string_view name) { require(name.size() < size); });
    elf.for_each_slot([&](const ElfFile::Slot& slot) { require(slot.symbol.size() < size); });
  } catch (const Error&) {
  }
  return 0;
}
