#include "platform/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>

#include "error.hpp"
#include "platform/api_win32.hpp"
#include "platform/crash_win32.hpp"
#include "platform/image_win32.hpp"
#include "platform/system.hpp"

// It needs <windows.h> first.
#include <psapi.h>

namespace bench {
namespace {

// The loader says only that some module or procedure was not found. This finds out which.
class LoadDiagnosis {
 public:
  explicit LoadDiagnosis(const std::filesystem::path& plugin) : folder_(plugin.parent_path()) {}

  std::optional<std::string> fault_in(const std::filesystem::path& file) {
    if (!seen_.insert(file).second) return std::nullopt;
    auto* const module = LoadLibraryExW(file.c_str(), nullptr, LOAD_LIBRARY_AS_IMAGE_RESOURCE);
    if (module == nullptr) return std::nullopt;
    for (const auto& import : Image(module).imports()) {
      if (auto fault = fault_in(import)) return fault;
    }
    return std::nullopt;
  }

 private:
  std::optional<std::string> fault_in(const Image::Import& import) {
    const auto beside = folder_ / widen(import.library);
    const bool is_beside = exists(beside);
    const auto file = is_beside ? beside : beside.filename();
    auto* const module =
        LoadLibraryExW(file.c_str(), nullptr, is_beside ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
    if (module == nullptr) {
      const DWORD error = GetLastError();
      if (seen_.contains(file)) return std::nullopt;
      if (auto deeper = fault_in(file)) return deeper;
      return fmt::format("it needs {}: {}; put a good copy beside the plugin, or on PATH",
                         import.library, error_text(error));
    }
    for (const char* symbol : import.symbols) {
      if (GetProcAddress(module, symbol) != nullptr) continue;
      return fmt::format(
          "undefined symbol: {} is not in {}; use the version that it was linked with", symbol,
          to_utf8(file_of(module)));
    }
    return std::nullopt;
  }

  std::filesystem::path folder_;
  std::set<std::filesystem::path> seen_;
};

// The module, and those that it imports, directly or not, from outside the Windows folder.
void add_own_files(HMODULE module, std::vector<std::filesystem::path>& files) {
  static const std::wstring system_folder = file_of(GetModuleHandleW(L"ntdll")).parent_path() / "";
  const auto file = file_of(module);
  if (_wcsnicmp(file.c_str(), system_folder.c_str(), system_folder.size()) == 0) return;
  if (std::ranges::count(files, file) != 0) return;
  files.push_back(file);
  for (const auto& import : Image(module).imports()) {
    if (auto* const next = GetModuleHandleA(import.library.c_str())) add_own_files(next, files);
  }
}

void copy_pages(std::span<std::byte> code) {
  constexpr std::size_t page_size = 4096;
  DWORD protection = 0;
  if (!VirtualProtect(code.data(), code.size(), PAGE_EXECUTE_WRITECOPY, &protection)) return;
  for (std::size_t offset = 0; offset < code.size(); offset += page_size) {
    __atomic_fetch_or(reinterpret_cast<char*>(&code[offset]), 0, __ATOMIC_RELAXED);
  }
  VirtualProtect(code.data(), code.size(), protection, &protection);
}

}  // namespace

std::vector<std::string> loaded_libraries() {
  std::array<HMODULE, 1024> modules;
  DWORD bytes = 0;
  K32EnumProcessModules(GetCurrentProcess(), modules.data(), sizeof modules, &bytes);
  std::vector<std::string> files;
  for (std::size_t i = 1; i < std::min(bytes / sizeof(HMODULE), modules.size()); ++i) {
    files.push_back(to_utf8(file_of(modules[i])));
  }
  return files;
}

std::vector<std::string> Library::search_folders() const { return {}; }

// Each import names its DLL.
bool Library::hides_c_library() const { return false; }

void load_ahead(const std::string& file) { LoadLibraryW(widen(file).c_str()); }

CodePlace place_of_code(std::uintptr_t address) { return {.address = address}; }

Library::Library(const std::filesystem::path& path, bool /*hides_c_library*/) {
  expose_crashes();
  watch_for_shared_work();
  auto file = path.lexically_normal();
  if (!file.has_extension()) file += ".";  // or the loader adds ".dll"
  auto* const module = load_or_crash(file.c_str());
  if (module == nullptr) {
    const std::string cause = error_text();
    throw Error(LoadDiagnosis(file).fault_in(file).value_or(
        cause + "; build the plugin again, with -shared or `bench build`"));
  }
  handle_ = module;
  add_own_files(module, files_);
}

const void* Library::find(const char* name) const {
  return reinterpret_cast<const void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

std::vector<ExportedFunction> Library::exported_functions() const {
  return Image(static_cast<HMODULE>(handle_)).exported_functions();
}

std::vector<std::string> Library::separable_runtime() const { return {}; }

void Library::make_code_private() const {
  for (const auto& file : files_) {
    auto* const module = GetModuleHandleW(file.c_str());
    if (module != nullptr) std::ranges::for_each(Image(module).code_sections(), copy_pages);
  }
}

}  // namespace bench
