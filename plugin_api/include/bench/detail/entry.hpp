// The plugin's entry function, and the list through which source files reach it. Constructors fill
// the list, because `--gc-sections` would drop a linker section.
#pragma once

#include <cstdint>
#include <string>

#include "../plugin.h"
#include "compiler.hpp"

namespace benchplugin {

struct Step {
  void (*function)();
  Step* next;
};

// It needs no constructor, so it is ready before any other.
struct Entry {
  Step* first = nullptr;
  Step* last = nullptr;
  const benchplugin_host* host = nullptr;
  const std::string* refusal = nullptr;
};

BENCH_DETAIL_HIDDEN inline Entry entry;

// Has `function` called from the entry function, after those that were there before it.
class AtEntry {
 public:
  explicit AtEntry(void (*function)()) noexcept : step_{function, nullptr} {
    (entry.last != nullptr ? entry.last->next : entry.first) = &step_;
    entry.last = &step_;
  }

 private:
  Step step_;
};

// The plugin cannot work. In a constructor there is no host to tell yet.
inline void refuse(const std::string& message) {
  if (entry.refusal == nullptr) entry.refusal = new std::string(message);
  if (entry.host != nullptr) entry.host->fail(entry.host->context, message.c_str());
}

inline void add_test(const std::string& name, void (*function)(const benchplugin_run*, void*),
                     void* data, std::uint32_t flags, std::uint32_t threads,
                     std::uint64_t iterations = 0) {
  if (entry.host == nullptr) return refuse("a test is added too early; use BENCH_REGISTER");
  const benchplugin_test test{sizeof test, name.c_str(), function, data,
                              iterations,  flags,        threads};
  entry.host->add_test(entry.host->context, &test);
}

}  // namespace benchplugin

// BENCH_PLUGIN looks for this, since its entry function would silently replace the one below.
#ifdef __ELF__
void benchplugin_cpp_header() {}  // NOLINT(misc-definitions-in-headers): it is weak
#endif

BENCH_EXPORT BENCH_DETAIL_USED inline void benchplugin_v1(const benchplugin_host* host) {
  using benchplugin::entry;
  if (host->require(host->context, BENCH_ABI_VERSION) == 0) return;
  if (entry.refusal != nullptr) return host->fail(host->context, entry.refusal->c_str());
  entry.host = host;
  benchplugin::guarded(*host, [] {
    for (const auto* step = entry.first; step != nullptr; step = step->next) step->function();
  });
}
