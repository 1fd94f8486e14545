#pragma once

#include <dlfcn.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

using TestFunction = void (*)(std::uint64_t);

inline TestFunction load_test(const char* plugin, const std::string& name) {
  void* library = dlopen(plugin, RTLD_NOW | RTLD_LOCAL);
  void* function = library != nullptr ? dlsym(library, ("bench_" + name).c_str()) : nullptr;
  if (function != nullptr) return reinterpret_cast<TestFunction>(function);
  std::fprintf(stderr, "%s\n", dlerror());
  std::exit(EXIT_FAILURE);
}
