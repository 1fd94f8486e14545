// What the C++ headers need from the compiler, in each compiler's spelling.
#pragma once

#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) < 201703L
#error "the C++ headers of bench need C++17 or later; bench/plugin.h works with C++11"
#endif

#include <exception>
#include <string>

#if defined(__GNUC__) || defined(__clang__)
#define BENCH_DETAIL_GNU 1
#define BENCH_DETAIL_INLINE inline __attribute__((always_inline))
#define BENCH_DETAIL_NOINLINE __attribute__((noinline))
#define BENCH_DETAIL_USED __attribute__((used))
#else
#define BENCH_DETAIL_INLINE __forceinline
#define BENCH_DETAIL_NOINLINE __declspec(noinline)
#define BENCH_DETAIL_USED
#endif

#if defined(_WIN32)
#define BENCH_DETAIL_HIDDEN
#else
#define BENCH_DETAIL_HIDDEN __attribute__((visibility("hidden")))
#endif

// Plain __builtin_expect means one time in ten, which is often enough for the compiler to shape the
// timed loop around the call to the host.
#if defined(__has_builtin)
#if __has_builtin(__builtin_expect_with_probability)
#define BENCH_DETAIL_RARELY(condition) __builtin_expect_with_probability((condition), 0, 0.9999)
#endif
#endif
#ifndef BENCH_DETAIL_RARELY
#define BENCH_DETAIL_RARELY(condition) (condition)
#endif

#define BENCH_DETAIL_PASTE(a, b) a##b
#define BENCH_DETAIL_JOIN(a, b) BENCH_DETAIL_PASTE(a, b)
#define BENCH_DETAIL_UNIQUE(prefix) BENCH_DETAIL_JOIN(prefix, __COUNTER__)

// Not `bench`, which a Google Benchmark suite is free to use for a function of its own.
namespace benchplugin {

// No exception may reach the host. `owner` is the benchplugin_host or benchplugin_run that hears of
// one.
template <class Owner, class Action>
void guarded([[maybe_unused]] const Owner& owner, Action&& action) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    action();
  } catch (const std::exception& error) {
    owner.fail(owner.context, (std::string("threw an exception: ") + error.what()).c_str());
  } catch (...) {
    owner.fail(owner.context, "threw an exception");
  }
#else
  action();
#endif
}

}  // namespace benchplugin
