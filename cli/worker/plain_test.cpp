#include "worker/plain_test.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace bench {
namespace {

void call_with_each_count(const benchplugin_run* run, void* address) {
  const auto function = reinterpret_cast<void (*)(std::uint64_t)>(address);
  for (std::uint64_t count = 0; (count = benchplugin_next(run)) != 0;) function(count);
}

// Without optimisation, GCC and Clang on x86-64 make a frame and at once store the argument in it.
bool looks_unoptimised(const void* address) {
  const auto* code = static_cast<const char*>(address);
  const auto skip = [&](std::string_view opcode, std::size_t operand_bytes = 0) {
    if (std::mismatch(opcode.begin(), opcode.end(), code).first != opcode.end()) return false;
    code += opcode.size() + operand_bytes;
    return true;
  };
  skip("\xf3\x0f\x1e\xfa");                                             // endbr64
  if (!skip("\x55\x48\x89\xe5")) return false;                          // push rbp; mov rbp, rsp
  skip("\x41\x54");                                                     // push r12
  skip("\x53");                                                         // push rbx
  if (!skip("\x48\x83\xec", 1)) skip("\x48\x81\xec", 4);                // sub rsp, n
  skip("\x48");                                                         // 64 bits
  return skip("\x89\x7d") || skip("\x89\xbd") || skip("\x89\x4d\x10");  // mov [rbp + n], rdi or rcx
}

}  // namespace

std::vector<std::string> plain_test_names(const Library& library,
                                          const std::unordered_set<const void*>& registered) {
  auto functions = library.exported_functions();
  std::erase_if(functions, [&](const ExportedFunction& function) {
    return registered.contains(function.address) || !function.name.starts_with(plain_test_prefix) ||
           function.name == plain_test_prefix ||
           function.name.ends_with(".resolver");  // GCC's helper for `target_clones`
  });
  std::ranges::sort(functions, {}, [](const ExportedFunction& function) {
    return std::tuple(function.address, function.name);
  });
  std::vector<std::string> names;
  names.reserve(functions.size());
  for (const auto& function : functions) {
    names.emplace_back(function.name.substr(plain_test_prefix.size()));
  }
  return names;
}

std::optional<benchplugin_test> plain_test(const Library& library, const std::string& name) {
  const void* address = library.find((std::string(plain_test_prefix) + name).c_str());
  if (address == nullptr) return std::nullopt;
  return benchplugin_test{.size = sizeof(benchplugin_test),
                          .function = call_with_each_count,
                          .data = const_cast<void*>(address),
                          .flags = looks_unoptimised(address) ? BENCH_TEST_UNOPTIMISED : 0};
}

bool is_plain(const benchplugin_test& test) { return test.function == call_with_each_count; }

}  // namespace bench
