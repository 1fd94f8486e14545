#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "platform/api_win32.hpp"
#include "platform/library.hpp"

namespace bench {

// The tables of a DLL that the system has mapped, to run it or as an image resource.
class Image {
 public:
  struct Import {
    std::string library;
    std::vector<const char*> symbols;  // only those imported by name
  };

  explicit Image(HMODULE module);

  std::vector<std::span<std::byte>> code_sections() const;
  std::vector<ExportedFunction> exported_functions() const;
  std::vector<Import> imports() const;

 private:
  template <class T>
  T* at(std::uintptr_t offset) const {
    return reinterpret_cast<T*>(base_ + offset);
  }

  // Null if it has none.
  template <class T>
  const T* table(int entry) const;

  std::uintptr_t base_;
  const IMAGE_NT_HEADERS* headers_;
};

}  // namespace bench
