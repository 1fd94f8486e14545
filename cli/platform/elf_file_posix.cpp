#include "platform/elf_file_posix.hpp"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <span>
#include <utility>

#include "error.hpp"

namespace bench {
namespace {

using Section = ElfW(Shdr);
using Symbol = ElfW(Sym);

// The loader reads no section, so it has vouched for none: every offset is checked.
class Sections {
 public:
  Sections(std::string_view bytes, const std::string& path) : bytes_(bytes), path_(path) {
    const auto& header = items<ElfW(Ehdr)>(0, 1)[0];
    all = items<Section>(header.e_shoff, header.e_shnum);
    names_ = &at(all, header.e_shstrndx);
  }

  template <class Item>
  const Item& at(std::span<const Item> table, std::size_t index) const {
    require(index < table.size());
    return table[index];
  }

  template <class Item>
  std::span<const Item> contents(const Section& section) const {
    return items<Item>(section.sh_offset, section.sh_size / sizeof(Item));
  }

  const Section& linked_to(const Section& section) const { return at(all, section.sh_link); }

  std::string_view text(const Section& strings, std::size_t offset) const {
    const auto letters = contents<char>(strings);
    require(offset < letters.size() && letters.back() == '\0');
    return &letters[offset];
  }

  std::string_view name_of(const Section& section) const { return text(*names_, section.sh_name); }

  std::span<const Section> all;

 private:
  template <class Item>
  std::span<const Item> items(std::size_t offset, std::size_t count) const {
    require(offset <= bytes_.size() && count <= (bytes_.size() - offset) / sizeof(Item));
    require(offset % alignof(Item) == 0);
    return {reinterpret_cast<const Item*>(bytes_.data() + offset), count};
  }

  void require(bool is_sound) const {
    if (is_sound) return;
    throw Error("cannot read the sections of " + std::filesystem::path(path_).filename().string());
  }

  std::string_view bytes_;
  const std::string& path_;
  const Section* names_ = nullptr;
};

template <class Relocation>
void visit_slots(const Sections& sections, const Section& table,
                 const std::function<void(const ElfFile::Slot&)>& visit) {
  constexpr int type_bits = sizeof(void*) == 8 ? 32 : 8;
  const Section& symbols = sections.linked_to(table);
  const bool is_for_calls = sections.name_of(table).ends_with(".plt");
  for (const Relocation& relocation : sections.contents<Relocation>(table)) {
    const std::size_t index = relocation.r_info >> type_bits;
    if (index == 0) continue;
    const Symbol& symbol = sections.at(sections.contents<Symbol>(symbols), index);
    visit({sections.text(sections.linked_to(symbols), symbol.st_name), relocation.r_offset,
           is_for_calls});
  }
}

}  // namespace

// A file that cannot be mapped is left empty, and so has no readable sections.
ElfFile::ElfFile(std::string path) : path_(std::move(path)) {
  const int file = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  const auto size = static_cast<std::size_t>(lseek(file, 0, SEEK_END));
  const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (start != MAP_FAILED) bytes_ = {static_cast<const char*>(start), size};
}

ElfFile::~ElfFile() { munmap(const_cast<char*>(bytes_.data()), bytes_.size()); }

std::string_view ElfFile::section(std::string_view name) const {
  const Sections sections(bytes_, path_);
  for (const Section& one : sections.all) {
    if (sections.name_of(one) != name || (one.sh_flags & SHF_COMPRESSED) != 0) continue;
    const auto letters = sections.contents<char>(one);
    return {letters.data(), letters.size()};
  }
  return {};
}

void ElfFile::for_each_defined_function(const std::function<void(std::string_view)>& visit) const {
  const Sections sections(bytes_, path_);
  for (const Section& table : sections.all) {
    if (table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM) continue;
    const Section& names = sections.linked_to(table);
    for (const Symbol& symbol : sections.contents<Symbol>(table)) {
      if (symbol.st_shndx == SHN_UNDEF || ELF64_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
      visit(sections.text(names, symbol.st_name));
    }
  }
}

void ElfFile::for_each_slot(const std::function<void(const Slot&)>& visit) const {
  const Sections sections(bytes_, path_);
  for (const Section& table : sections.all) {
    if ((table.sh_flags & SHF_ALLOC) == 0) continue;
    if (table.sh_type == SHT_RELA) visit_slots<ElfW(Rela)>(sections, table, visit);
    if (table.sh_type == SHT_REL) visit_slots<ElfW(Rel)>(sections, table, visit);
  }
}

}  // namespace bench
