#pragma once

#include <dlfcn.h>

#include <string_view>

// The paths of loaded files; empty where there is none.
namespace bench {

inline std::string_view file_holding(const void* address) {
  Dl_info place{};
  return dladdr(address, &place) != 0 ? place.dli_fname : "";
}

inline std::string_view file_that_defines(const char* symbol, void* scope = RTLD_DEFAULT) {
  return file_holding(dlsym(scope, symbol));
}

inline std::string_view c_library() { return file_that_defines("__libc_start_main"); }

}  // namespace bench
