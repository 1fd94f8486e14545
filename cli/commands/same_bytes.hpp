#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace bench {

inline bool have_same_bytes(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code unknown;
  if (equivalent(one, other, unknown)) return true;
  if (file_size(one, unknown) != file_size(other, unknown)) return false;
  std::ifstream first(one, std::ios::binary);
  std::ifstream second(other, std::ios::binary);
  return std::equal(std::istreambuf_iterator(first), {}, std::istreambuf_iterator(second), {});
}

}  // namespace bench
