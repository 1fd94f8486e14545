#include "platform/producer.hpp"

#include "error.hpp"
#include "platform/elf_file_posix.hpp"
#include "text/split.hpp"

namespace bench {
namespace {

// The one that holds `sign`, in a table of null-terminated texts.
std::string_view text_with(std::string_view sign, std::string_view table) {
  const std::size_t at = table.find(sign);
  if (at == std::string_view::npos) return {};
  table.remove_prefix(table.rfind('\0', at) + 1);
  return table.substr(0, table.find('\0'));
}

}  // namespace

Producer producer_of(const std::filesystem::path& file) {
  Producer producer;
  try {
    const ElfFile elf(file);
    // Nearly every file names GCC too, for its start-up code. A remark may hold an address.
    for (const char* sign : {"rustc version", "clang version", "GCC: "}) {
      const std::string_view text = text_with(sign, elf.section(".comment"));
      if (text.empty()) continue;
      producer.compiler = text.starts_with("GCC")
                              ? "GCC" + std::string(text.substr(text.rfind(')') + 1))
                              : text.substr(0, text.find(" ("));
      break;
    }
    if (!producer.compiler.starts_with("GCC")) return producer;
    std::string_view text = text_with("GNU C++", elf.section(".debug_str"));
    if (text.empty()) text = text_with("GNU C", elf.section(".debug_str"));
    for (const std::string_view word : split(text, ' ')) {
      if (word.starts_with('-')) producer.flags.emplace_back(word);
    }
  } catch (const Error&) {  // it has no sections
  }
  return producer;
}

}  // namespace bench
