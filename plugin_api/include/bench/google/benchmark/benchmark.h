// A stand-in for Google Benchmark's header: a suite that includes it compiles into a plugin of
// `bench`, with nothing to link. docs/google-benchmark.md lists what differs.
#pragma once

// Some suites test for the original's include guard and feature macros.
#define BENCHMARK_BENCHMARK_H_
#define BENCHMARK_HAS_CXX11
#define BENCHMARK_HAS_CXX17

// Suites rely on getting these from the original.
#include <stdint.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <initializer_list>
#include <iosfwd>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "../../detail/keep.hpp"
#include "../macros.hpp"
#include "../main.hpp"

namespace benchmark {

// Two overloads, so that a bit-field finds one and `DoNotOptimize<T>` means what it used to.
template <class T>
BENCH_DETAIL_INLINE void DoNotOptimize(const T& value) {
  benchplugin::keep(value);
}

template <class T>
BENCH_DETAIL_INLINE void DoNotOptimize(T& value) {
  benchplugin::keep(value);
}

BENCH_DETAIL_INLINE void ClobberMemory() { benchplugin::clobber(); }

}  // namespace benchmark
