#include "platform/library.hpp"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "error.hpp"
#include "platform/symbols_posix.hpp"

namespace bench {
namespace {

using Address = ElfW(Addr);

const link_map* link_map_of(void* handle) {
  link_map* map = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, &map);
  return map;
}

template <class Table>
const Table* dynamic_table(const link_map& map, ElfW(Sxword) tag) {
  for (const auto* entry = map.l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag != tag) continue;
    const Address address = entry->d_un.d_ptr;  // not every loader relocates these
    return reinterpret_cast<const Table*>(address < map.l_addr ? map.l_addr + address : address);
  }
  return nullptr;
}

// Only the hash tables tell how long the symbol table is.
std::size_t symbol_count(const link_map& map) {
  if (const auto* table = dynamic_table<std::uint32_t>(map, DT_HASH)) return table[1];
  const auto* table = dynamic_table<std::uint32_t>(map, DT_GNU_HASH);
  if (table == nullptr) return 0;
  const std::uint32_t first_hashed = table[1];
  const std::span buckets(table + 4 + table[2] * (sizeof(Address) / 4), table[0]);
  const std::uint32_t* chains = buckets.data() + buckets.size();
  std::size_t last = buckets.empty() ? 0 : *std::ranges::max_element(buckets);
  if (last < first_hashed) return 0;
  while ((chains[last - first_hashed] & 1) == 0) ++last;
  return last + 1;
}

std::span<const ElfW(Sym)> symbols_of(const link_map& map) {
  return {dynamic_table<ElfW(Sym)>(map, DT_SYMTAB), symbol_count(map)};
}

// Whether `library` has its own version of something that `other` offers. The copies of templates
// and inline functions, which are weak, do not count: they are the same code.
bool replaces_part_of(const link_map& library, void* other) {
  const auto* names = dynamic_table<char>(library, DT_STRTAB);
  return std::ranges::any_of(symbols_of(library), [&](const ElfW(Sym) & symbol) {
    const std::string_view name = names + symbol.st_name;
    const bool is_own = ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL || name == "_Znwm";
    const bool is_linkers = symbol.st_shndx == SHN_ABS || name == "_init" || name == "_fini";
    return is_own && !is_linkers && symbol.st_shndx != SHN_UNDEF &&
           ELF64_ST_TYPE(symbol.st_info) != STT_NOTYPE && dlsym(other, name.data()) != nullptr;
  });
}

bool is_runtime(const link_map& library) {
  const std::string name = std::filesystem::path(library.l_name).filename();
  return std::ranges::any_of(std::array{"libstdc++.", "libgcc_s.", "libm.", "libc++", "libunwind."},
                             [&](const char* start) { return name.starts_with(start); });
}

std::string next_step_after(std::string_view loader_error) {
  for (const char* sign :
       {"symbol: _ZN9benchmark", "symbol: _ZTVN9benchmark", "symbol: _ZTIN9benchmark"}) {
    if (loader_error.find(sign) != std::string_view::npos)
      return std::string(google_benchmark_advice);
  }
  if (loader_error.find("dynamically load") != std::string_view::npos) {
    return "this is a program; " + std::string(command_advice) +
           ", or give `bench build` its sources, which may be Google Benchmark's";
  }
  if (loader_error.find("undefined symbol") != std::string_view::npos) {
    return "link the plugin with the library that defines it";
  }
  if (loader_error.find("No such file") != std::string_view::npos) {
    return "add that library's folder to LD_LIBRARY_PATH, or link the plugin with -Wl,-rpath";
  }
  return "build the plugin again, on this system, with -shared -fPIC or `bench build`";
}

void copy_pages(Address start, std::size_t size, int protection) {
  const auto page_size = static_cast<Address>(getpagesize());
  size += start % page_size;
  auto* const pages = reinterpret_cast<char*>(start - start % page_size);
  if (mprotect(pages, size, protection | PROT_WRITE) != 0) return;  // forbidden on some systems
  for (std::size_t offset = 0; offset < size; offset += page_size) {
    __atomic_fetch_or(pages + offset, 0, __ATOMIC_RELAXED);  // one fault, where a copy takes two
  }
  mprotect(pages, size, protection);
}

}  // namespace

void load_ahead(const std::string& file) { dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL); }

std::vector<std::string> loaded_libraries() {
  std::vector<std::string> files;
  const auto add = [](dl_phdr_info* object, std::size_t, void* list) {
    if (std::strchr(object->dlpi_name, '/') == nullptr) return 0;  // this program, or the kernel's
    static_cast<std::vector<std::string>*>(list)->push_back(
        std::filesystem::absolute(object->dlpi_name));
    return 0;
  };
  dl_iterate_phdr(add, &files);
  return files;
}

CodePlace place_of_code(std::uintptr_t address) {
  CodePlace place{.address = address};
  const auto look_in = [](dl_phdr_info* object, std::size_t, void* found) {
    auto& [file, offset] = *static_cast<CodePlace*>(found);
    for (const auto& part : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (part.p_type != PT_LOAD || offset - object->dlpi_addr - part.p_vaddr >= part.p_memsz)
        continue;
      file = object->dlpi_name;
      offset -= object->dlpi_addr;
      return 1;
    }
    return 0;
  };
  dl_iterate_phdr(look_in, &place);
  if (place.file.find('/') != std::string::npos) place.file = std::filesystem::absolute(place.file);
  return place;
}

Library::Library(const std::filesystem::path& path, bool hides_c_library)
    : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | (hides_c_library ? RTLD_DEEPBIND : 0))),
      files_{path} {
  if (handle_ == nullptr) {
    std::string cause = dlerror();
    const std::string own_name = path.string() + ": ";
    if (cause.starts_with(own_name)) cause.erase(0, own_name.size());
    if (const auto end = cause.find(": cannot allocate memory in static TLS"); end != cause.npos) {
      throw NeedsPreload(cause.substr(0, end));
    }
    if (struct statvfs disk{};
        statvfs(path.c_str(), &disk) == 0 && (disk.f_flag & ST_NOEXEC) != 0) {
      throw Error(
          "its folder is mounted noexec, so no code may run from there; move the plugin or, for a "
          "source file, set TMPDIR to another folder");
    }
    throw Error(cause + "; " + next_step_after(cause));
  }
  // Our C library comes first in every lookup, so the plugin would be timed on the wrong allocator.
  const std::string allocator(file_that_defines("malloc", handle_));
  if (!allocator.empty() && allocator != path.native() && allocator != c_library() &&
      allocator != file_that_defines("malloc")) {
    throw NeedsPreload(allocator);
  }
  for (const auto* map = link_map_of(handle_)->l_next; map != nullptr; map = map->l_next) {
    const std::string_view name = map->l_name;
    const bool is_systems =
        name.starts_with("/lib") || name.starts_with("/usr/lib") || is_runtime(*map);
    if (!is_systems) files_.emplace_back(name);
  }
}

const void* Library::find(const char* name) const { return dlsym(handle_, name); }

std::vector<ExportedFunction> Library::exported_functions() const {
  const link_map& map = *link_map_of(handle_);
  const auto* names = dynamic_table<char>(map, DT_STRTAB);
  std::vector<ExportedFunction> functions;
  for (const auto& symbol : symbols_of(map)) {
    const int type = ELF64_ST_TYPE(symbol.st_info);
    if (symbol.st_shndx == SHN_UNDEF || (type != STT_FUNC && type != STT_GNU_IFUNC)) continue;
    functions.push_back(
        {names + symbol.st_name, reinterpret_cast<const void*>(map.l_addr + symbol.st_value)});
  }
  return functions;
}

std::vector<std::string> Library::search_folders() const {
  Dl_serinfo size{};
  if (dlinfo(handle_, RTLD_DI_SERINFOSIZE, &size) != 0) return {};
  std::vector<Dl_serinfo> list(size.dls_size / sizeof size + 1, size);
  if (dlinfo(handle_, RTLD_DI_SERINFO, list.data()) != 0) return {};
  std::vector<std::string> folders;
  for (const Dl_serpath& path : std::span(&list[0].dls_serpath[0], size.dls_cnt)) {
    folders.push_back(std::filesystem::absolute(path.dls_name));
  }
  return folders;
}

bool Library::hides_c_library() const {
  // Memory from an allocator of the plugin's own must not reach the C library's `free`.
  if (file_that_defines("malloc", handle_) == files_[0].native()) return false;
  for (const char* name : {LIBC_SO, LIBM_SO}) {
    void* const handle = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
    for (const auto* map = link_map_of(handle_); handle != nullptr && map != nullptr;
         map = map->l_next) {
      if (!is_runtime(*map) && replaces_part_of(*map, handle)) return true;
    }
  }
  return false;
}

std::vector<std::string> Library::separable_runtime() const {
  std::vector<std::string> runtime;
  for (const auto* part = link_map_of(handle_); part != nullptr; part = part->l_next) {
    if (!is_runtime(*part)) continue;
    void* const handle = dlopen(part->l_name, RTLD_NOW | RTLD_NOLOAD);
    for (const auto* map = link_map_of(handle_); map != nullptr; map = map->l_next) {
      if (!is_runtime(*map) && replaces_part_of(*map, handle)) return {};
    }
    runtime.emplace_back(part->l_name);
  }
  return runtime;
}

void Library::make_code_private() const {
  const auto copy_if_listed = [](dl_phdr_info* object, std::size_t, void* context) {
    const auto& files = *static_cast<const std::vector<std::filesystem::path>*>(context);
    if (std::ranges::count(files, std::filesystem::path(object->dlpi_name)) == 0) return 0;
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD || segment.p_flags != (PF_R | PF_X)) continue;
      copy_pages(object->dlpi_addr + segment.p_vaddr, segment.p_memsz, PROT_READ | PROT_EXEC);
    }
    return 0;
  };
  dl_iterate_phdr(copy_if_listed, const_cast<std::vector<std::filesystem::path>*>(&files_));
}

}  // namespace bench
