#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace bench {

// The file of a loaded library. It tells more than the loaded image, which lacks hidden symbols.
class ElfFile {
 public:
  // A place that the loader fills with the address of a symbol.
  struct Slot {
    std::string_view symbol;
    std::size_t offset;  // from the library's base
    bool is_for_calls;   // it may not be filled until the first call
  };

  // Everything here throws Error.
  explicit ElfFile(std::string path);
  ~ElfFile();
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  // Empty if there is none, or if it is compressed.
  std::string_view section(std::string_view name) const;

  void for_each_defined_function(const std::function<void(std::string_view)>& visit) const;
  void for_each_slot(const std::function<void(const Slot&)>& visit) const;

 private:
  std::string path_;
  std::string_view bytes_;
};

}  // namespace bench
