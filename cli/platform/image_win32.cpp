#include "platform/image_win32.hpp"

#include <algorithm>

namespace bench {

// The low bits of the handle say how it was mapped.
Image::Image(HMODULE module)
    : base_(reinterpret_cast<std::uintptr_t>(module) & ~std::uintptr_t{3}),
      headers_(at<IMAGE_NT_HEADERS>(static_cast<DWORD>(at<IMAGE_DOS_HEADER>(0)->e_lfanew))) {}

template <class T>
const T* Image::table(int entry) const {
  const DWORD offset = headers_->OptionalHeader.DataDirectory[entry].VirtualAddress;
  return offset != 0 ? at<T>(offset) : nullptr;
}

std::vector<std::span<std::byte>> Image::code_sections() const {
  std::vector<std::span<std::byte>> code;
  for (const auto& section :
       std::span(IMAGE_FIRST_SECTION(headers_), headers_->FileHeader.NumberOfSections)) {
    if ((section.Characteristics & IMAGE_SCN_MEM_EXECUTE) == 0) continue;
    code.emplace_back(at<std::byte>(section.VirtualAddress), section.Misc.VirtualSize);
  }
  return code;
}

std::vector<ExportedFunction> Image::exported_functions() const {
  const auto* directory = table<IMAGE_EXPORT_DIRECTORY>(IMAGE_DIRECTORY_ENTRY_EXPORT);
  if (directory == nullptr) return {};
  const auto* names = at<DWORD>(directory->AddressOfNames);
  const auto* ordinals = at<WORD>(directory->AddressOfNameOrdinals);
  const auto* offsets = at<DWORD>(directory->AddressOfFunctions);
  const auto sections = code_sections();
  std::vector<ExportedFunction> functions;
  for (DWORD i = 0; i < directory->NumberOfNames; ++i) {
    // The table also holds variables, and names that forward to another DLL.
    const auto* address = at<std::byte>(offsets[ordinals[i]]);
    const bool is_code = std::ranges::any_of(sections, [&](std::span<std::byte> code) {
      return code.data() <= address && address < code.data() + code.size();
    });
    if (is_code) functions.push_back({at<char>(names[i]), address});
  }
  return functions;
}

std::vector<Image::Import> Image::imports() const {
  std::vector<Import> found;
  for (const auto* entry = table<IMAGE_IMPORT_DESCRIPTOR>(IMAGE_DIRECTORY_ENTRY_IMPORT);
       entry != nullptr && entry->Name != 0; ++entry) {
    found.push_back({at<char>(entry->Name)});
    if (entry->OriginalFirstThunk == 0) continue;
    for (const auto* thunk = at<std::uintptr_t>(entry->OriginalFirstThunk); *thunk != 0; ++thunk) {
      if (IMAGE_SNAP_BY_ORDINAL(*thunk)) continue;
      found.back().symbols.push_back(at<char>(*thunk + offsetof(IMAGE_IMPORT_BY_NAME, Name)));
    }
  }
  return found;
}

}  // namespace bench
