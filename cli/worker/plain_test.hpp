#pragma once

#include <bench/plugin.h>

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "platform/library.hpp"

// Tests that are exported `void bench_NAME(uint64_t iterations)` functions.
namespace bench {

inline constexpr std::string_view plain_test_prefix = "bench_";

// In the order of their code, which is usually that of the source. A function that the
// plugin has `registered` is none, whatever its name.
std::vector<std::string> plain_test_names(const Library& library,
                                          const std::unordered_set<const void*>& registered);

std::optional<benchplugin_test> plain_test(const Library& library, const std::string& name);

bool is_plain(const benchplugin_test& test);

}  // namespace bench
