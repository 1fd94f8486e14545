// Libraries reach the allocator through slots that the loader fills. Pointing those at our own
// functions needs no preloaded library, and leaves every other process as it was.
#include "platform/allocations.hpp"

#include <dlfcn.h>
#include <link.h>
#include <malloc.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "error.hpp"
#include "platform/elf_file_posix.hpp"
#include "platform/symbols_posix.hpp"

namespace bench {
namespace {

std::atomic<AllocationObserver> allocation_observer = nullptr;

std::size_t observed(std::size_t bytes) {
  allocation_observer.load()(bytes);
  return bytes;
}

struct Hook {
  std::string_view name;
  void* function;

  template <class Lambda>
  Hook(std::string_view symbol, Lambda lambda)
      : name(symbol), function(reinterpret_cast<void*>(+lambda)) {}
};

// `new`, `strdup`, `reallocarray` and the like come to these through their own library's slots.
auto allocator_hooks() {
  using std::size_t;
  return std::to_array<Hook>({
      {"malloc", [](size_t size) { return malloc(observed(size)); }},
      {"calloc",
       [](size_t count, size_t size) {
         observed(count * size);
         return calloc(count, size);
       }},
      {"realloc",
       [](void* block, size_t size) {
         if (block == nullptr || size != 0) observed(size);  // or else it frees
         return realloc(block, size);
       }},
      {"aligned_alloc", [](size_t to, size_t size) { return aligned_alloc(to, observed(size)); }},
      {"memalign", [](size_t to, size_t size) { return memalign(to, observed(size)); }},
      {"posix_memalign",
       [](void** out, size_t to, size_t size) { return posix_memalign(out, to, observed(size)); }},
      {"valloc", [](size_t size) { return valloc(observed(size)); }},
  });
}

struct LoadedLibrary {
  std::string path;
  std::uintptr_t base;

  bool operator==(const LoadedLibrary&) const = default;
};

// Without this program, the loader and the kernel's own library.
std::vector<LoadedLibrary> loaded_libraries() {
  std::vector<LoadedLibrary> libraries;
  const auto add = [](dl_phdr_info* object, std::size_t, void* list) {
    const LoadedLibrary library{object->dlpi_name, object->dlpi_addr};
    if (library.path.find('/') != std::string::npos && library.base != getauxval(AT_BASE)) {
      static_cast<std::vector<LoadedLibrary>*>(list)->push_back(library);
    }
    return 0;
  };
  dl_iterate_phdr(add, &libraries);
  return libraries;
}

// Results must not hold absolute paths.
std::string file_name_of(std::string_view path) { return std::filesystem::path(path).filename(); }

// What the library has in place of the C library's allocator; empty if its symbols show nothing.
std::string_view own_allocator(const ElfFile& file, std::string_view file_name) {
  constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"malloc", "its own malloc"},
      {"mallocx", "jemalloc"},
      {"je_malloc", "jemalloc"},
      {"_rjem_malloc", "jemalloc"},
      {"mi_malloc", "mimalloc"},
      {"mi_malloc_aligned", "mimalloc"},
      {"tc_malloc", "tcmalloc"},
      {"scalable_malloc", "TBB's allocator"},
      {"GC_malloc", "a garbage collector"},
      {"crosscall2", "Go's allocator"},
  });
  constexpr auto operators_new = std::to_array<std::string_view>(
      {"_Znwm", "_Znam", "_Znwj", "_Znaj", "_ZnwmSt11align_val_t", "_ZnamSt11align_val_t"});

  std::string_view found;
  bool has_new = false;
  bool has_standard_new = file_name.starts_with("libc++");
  bool has_rust = false;
  bool has_standard_rust = false;
  file.for_each_defined_function([&](std::string_view name) {
    if (name.starts_with("_Z")) {
      has_new = has_new || (name.starts_with("_Zn") && std::ranges::count(operators_new, name) > 0);
      has_standard_new = has_standard_new || name == "_ZSt15get_new_handlerv";
      return;
    }
    has_rust = has_rust || name.ends_with("__rust_alloc");
    has_standard_rust = has_standard_rust || name.ends_with("__rdl_alloc");
    for (const auto& [symbol, allocator] : signs) {
      if (name == symbol) found = allocator;
    }
  });
  if (!found.empty()) return found;
  if (has_new && !has_standard_new) return "its own operator new";
  return has_rust && !has_standard_rust ? "a #[global_allocator]" : "";
}

void hook_allocator(const LoadedLibrary& library) {
  const ElfFile file(library.path);
  const std::string name = file_name_of(library.path);
  if (library.path != c_library()) {
    const std::string allocator(own_allocator(file, name));
    if (!allocator.empty())
      throw Error(name + " has " + allocator + ", which bench cannot see into");
  }

  const auto hooks = allocator_hooks();
  const auto page_size = static_cast<std::uintptr_t>(getpagesize());
  file.for_each_slot([&](const ElfFile::Slot& slot) {
    const auto* const hook = std::ranges::find(hooks, slot.symbol, &Hook::name);
    if (hook == hooks.end()) return;
    const std::uintptr_t address = library.base + slot.offset;
    auto& target = *reinterpret_cast<void**>(address);
    // A variable that began as a pointer to malloc may have been set to something else since.
    if (!slot.is_for_calls && target != dlsym(RTLD_DEFAULT, std::string(slot.symbol).c_str()))
      return;
    auto* const page = reinterpret_cast<void*>(address - address % page_size);
    if (mprotect(page, page_size, PROT_READ | PROT_WRITE) != 0) {
      throw Error("the system does not let bench watch " + name);
    }
    std::atomic_ref(target).store(hook->function);
  });
}

}  // namespace

void require_visible_allocations() {
  const std::string_view owner = file_that_defines("malloc");
  if (owner != c_library()) throw Error(file_name_of(owner) + " replaces malloc in bench itself");
  // Linking with a shared C++ library, such as a sanitizer's, exports our copy.
  if (file_that_defines("_Znwm") == file_holding(&allocation_observer)) {
    throw Error("this build of bench gives plugins its own operator new");
  }
}

void observe_allocations(AllocationObserver observer) {
  static std::vector<LoadedLibrary> hooked;
  require_visible_allocations();
  allocation_observer = observer;
  auto libraries = loaded_libraries();
  for (const LoadedLibrary& library : libraries) {
    if (std::ranges::count(hooked, library) == 0) hook_allocator(library);
  }
  hooked = std::move(libraries);
}

}  // namespace bench
