// A suite's own `main`: the entry function calls it, and RunSpecifiedBenchmarks serves the host.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "registry.hpp"

// `main` under another name, since C++ forbids calling it. It has no list of parameters, so that
// link-time optimisation accepts whichever the suite gives it.
#ifdef BENCH_DETAIL_GNU
#define BENCH_DETAIL_QUOTE(text) #text
#define BENCH_DETAIL_SYMBOL(prefix, name) BENCH_DETAIL_QUOTE(prefix) name
extern "C" int benchplugin_main(...) __asm__(BENCH_DETAIL_SYMBOL(__USER_LABEL_PREFIX__, "main"));
#else
extern "C" int benchplugin_main(...);
#ifdef _M_IX86
#pragma comment(linker, "/alternatename:_benchplugin_main=_main")
#else
#pragma comment(linker, "/alternatename:benchplugin_main=main")
#endif
#endif

namespace benchmark {
namespace internal {

struct Suite {
  void (*main)() = nullptr;
  bool served = false;
};

BENCH_DETAIL_HIDDEN inline Suite suite;

// Only a suite that calls RunSpecifiedBenchmarks instantiates this, so only such a suite needs a
// `main` to link.
template <class>
BENCH_DETAIL_HIDDEN inline const bool has_main =
    (suite.main = reinterpret_cast<void (*)()>(benchplugin_main), true);

inline bool is_original_flag(std::string_view argument) {
  return argument.substr(0, 12) == "--benchmark_";
}

inline void require_no_filter(std::string_view filter) {
  if (!filter.empty() && filter != "." && filter != ".*" && filter != "all") {
    benchplugin::refuse("the suite sets a filter of its own; remove it, and use --filter");
  }
}

inline void enter_suite() {
  const benchplugin_host& host = *benchplugin::entry.host;
  for (int i = 1; i < host.argc; ++i) {
    if (is_original_flag(host.argv[i])) {
      return benchplugin::refuse(
          "--benchmark_ flags have no effect; use those of bench, such as --filter and --max-time");
    }
  }
  if (suite.main == nullptr) return static_cast<void>(add_tests());
  const int code = reinterpret_cast<int (*)(int, char**)>(suite.main)(host.argc, host.argv);
  if (!suite.served) {
    const std::string message = "its main returned " + std::to_string(code) +
                                " before RunSpecifiedBenchmarks; give it what it needs after --";
    host.fail(host.context, message.c_str());
  }
}

// `main` does not return while the host runs a test, so it comes after every other step.
inline void enter_suite_last() { static benchplugin::AtEntry last(enter_suite); }

BENCH_DETAIL_HIDDEN inline benchplugin::AtEntry at_entry(enter_suite_last);

inline std::size_t serve() {
  const benchplugin_host* host = benchplugin::entry.host;
  if (host == nullptr) {
    benchplugin::refuse("RunSpecifiedBenchmarks is called before main; move the call there");
    return 0;
  }
  if (std::exchange(suite.served, true)) {
    benchplugin::refuse(
        "it calls RunSpecifiedBenchmarks twice; register all tests before one call");
    return 0;
  }
  const std::size_t count = add_tests();
  host->serve(host->context);
  return count;
}

}  // namespace internal

// Removes the original's flags, which only the suite itself can have added.
inline void Initialize(int* argc, char** argv, void (* /*print_help*/)() = nullptr) {
  constexpr std::string_view filter_flag = "--benchmark_filter=";
  if (argc == nullptr || *argc == 0) return;
  int kept = 1;
  for (int i = 1; i < *argc; ++i) {
    const std::string_view argument = argv[i];
    if (!internal::is_original_flag(argument)) argv[kept++] = argv[i];
    if (argument.substr(0, filter_flag.size()) == filter_flag) {
      internal::require_no_filter(argument.substr(filter_flag.size()));
    }
  }
  *argc = kept;
}

inline bool ReportUnrecognizedArguments(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) std::fprintf(stderr, "%s: unknown argument %s\n", *argv, argv[i]);
  return argc > 1;
}

template <class Unused = void>
std::size_t RunSpecifiedBenchmarks(const std::string& filter = "") {
  internal::require_no_filter(filter);
  return internal::has_main<Unused> ? internal::serve() : 0;
}

template <class Unused = void>
std::size_t RunSpecifiedBenchmarks(std::nullptr_t /*reporter*/,
                                   std::nullptr_t /*another*/ = nullptr) {
  return RunSpecifiedBenchmarks<Unused>();
}

class BenchmarkReporter;

template <class Reporter = void, class... More>
std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* /*reporter*/, const More&... /*more*/) {
  static_assert(!std::is_void_v<Reporter>, "bench takes no reporter: use its --format and -o");
  return 0;
}

inline std::string GetBenchmarkVersion() { return "bench"; }
inline std::string GetBenchmarkFilter() { return ""; }
inline void SetBenchmarkFilter(const std::string& filter) { internal::require_no_filter(filter); }

// These concern the original's process and report.
inline void Shutdown() {}
inline void PrintDefaultHelp() {}
inline void MaybeReenterWithoutASLR(int /*argc*/, char** /*argv*/) {}
inline void AddCustomContext(const std::string& /*key*/, const std::string& /*value*/) {}
inline void SetDefaultTimeUnit(TimeUnit /*unit*/) {}
inline TimeUnit GetDefaultTimeUnit() { return kNanosecond; }

}  // namespace benchmark
