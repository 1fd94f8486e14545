// The workloads that the engine was tuned on.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <map>
#include <numeric>
#include <string>
#include <unordered_map>
#include <vector>

#include "workload.hpp"

using namespace workload;

extern "C" {

void bench_chain(std::uint64_t n) {
  repeat(n, [] { mix(8); });
}

void bench_sort(std::uint64_t n) {
  repeat(n, [] {
    std::array<std::uint32_t, 24> values;
    for (auto& value : values) value = static_cast<std::uint32_t>(next_random());
    std::sort(values.begin(), values.end());
    keep(values[3]);
  });
}

void bench_hash(std::uint64_t n) {
  static const auto table = [] {
    std::unordered_map<std::uint64_t, std::uint64_t> made;
    for (std::uint64_t i = 0; i < 8192; ++i) made[i * 2654435761U] = i;
    return made;
  }();
  repeat(n, [] { keep(table.find(next_random() % 8192 * 2654435761U)->second); });
}

void bench_tree(std::uint64_t n) {
  repeat(n, [] {
    std::map<std::uint32_t, int> tree;
    for (int i = 0; i < 8; ++i) tree[static_cast<std::uint32_t>(next_random())] = i;
    keep(tree.size());
  });
}

void bench_format(std::uint64_t n) {
  repeat(n, [] {
    char text[64];
    keep(
        std::snprintf(text, sizeof text, "%.6f", static_cast<double>(next_random() % 1000000) / 7));
  });
}

void bench_copy(std::uint64_t n) {
  constexpr std::size_t size = 1 << 18, page = 4096;
  static std::vector<char> from(size, 1), to(size, 2);
  static std::size_t at = 0;
  repeat(n, [] {
    std::memcpy(&to[at], &from[at], page);
    keep(to[at]);
    at = (at + page) % size;
  });
}

void bench_chase(std::uint64_t n) {
  static const auto cycle = [] {
    std::vector<std::uint32_t> made(1 << 20);
    std::iota(made.begin(), made.end(), 0);
    for (std::size_t i = made.size() - 1; i > 0; --i) std::swap(made[i], made[next_random() % i]);
    return made;
  }();
  static std::uint32_t resume_at = 0;
  std::uint32_t at = resume_at;
  repeat(n, [&] { at = cycle[at]; });
  resume_at = at;
}

void bench_append(std::uint64_t n) {
  repeat(n, [] {
    std::string text;
    for (int i = 0; i < 64; ++i) text += 'A';
    keep(text.data());
  });
}

}  // extern "C"
