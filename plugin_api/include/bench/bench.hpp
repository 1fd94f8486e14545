// Tests in C++17, with nothing to link. Any number of a plugin's source files may include this.
//
//   BENCH(to_string) {
//     int number = 123456;  // setup, untimed
//     for (auto _ : run) {
//       bench::keep(number);
//       bench::keep(std::to_string(number));
//     }
//   }
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "detail/entry.hpp"
#include "detail/keep.hpp"
#include "detail/names.hpp"
#include "run.hpp"

namespace bench {

using benchplugin::clobber;
using benchplugin::keep;

struct Options {
  std::uint32_t threads = 1;  // one iteration is one pass on every thread
  bool manual_time = false;   // Run::add_time replaces the clock
};

// Registers `body(Run&)` as a test. Call it inside BENCH_REGISTER.
template <class Body>
void add(const std::string& name, Body body, Options options = {}) {
  const std::uint32_t manual_time = options.manual_time ? BENCH_TEST_MANUAL_TIME : 0;
  benchplugin::add_test(name, Run::enter<Body>, new Body(std::move(body)),
                        manual_time | BENCH_BUILD_FLAGS, options.threads);
}

namespace detail {

template <class... Values>
std::common_type_t<Values...> common_value(Values... values);

template <class Value, class... Values>
void add_values(const std::string& family, void (*body)(Run&, Value), Values... values) {
  for (const Value& value : {static_cast<Value>(values)...}) {
    add(family + '/' + value_name(value), [body, value](Run& run) { body(run, value); });
  }
}

inline void add_threads(const std::string& family, void (*body)(Run&),
                        std::initializer_list<std::uint32_t> counts) {
  for (const std::uint32_t count : counts) add(family + '/' + value_name(count), body, {count});
}

template <template <class> class Test, class... Types>
void add_types(const std::string& family, std::string_view spelled) {
  (add(family + '/' + take_type_name(spelled), Test<Types>::body), ...);
}

}  // namespace detail
}  // namespace bench

// The block that follows runs once a worker, after all constructors, and calls bench::add.
#define BENCH_REGISTER BENCH_DETAIL_REGISTER(BENCH_DETAIL_UNIQUE(benchplugin_step_))
#define BENCH_DETAIL_REGISTER(step)                                    \
  static void step();                                                  \
  static ::benchplugin::AtEntry BENCH_DETAIL_JOIN(step, _entry)(step); \
  static void step()

// Each macro below is followed by the body of a test, in which `run` is a bench::Run&.
#define BENCH(name) BENCH_DETAIL_TEST(benchplugin_test_##name, ::bench::add, #name, {})

// A test that reports its own time, through `run.add_time`.
#define BENCH_MANUAL_TIME(name) \
  BENCH_DETAIL_TEST(benchplugin_test_##name, ::bench::add, #name, (::bench::Options{1, true}))

// The tests "name/COUNT", each on that many threads.
#define BENCH_THREADS(name, ...)                                                  \
  BENCH_DETAIL_TEST(benchplugin_test_##name, ::bench::detail::add_threads, #name, \
                    (std::initializer_list<std::uint32_t>{__VA_ARGS__}))

#define BENCH_DETAIL_TEST(body, add, name, argument) \
  static void body(::bench::Run&);                   \
  BENCH_REGISTER { add(name, body, argument); }      \
  static void body(::bench::Run& run)

// The tests "name/VALUE". The body sees each value as `variable`.
#define BENCH_VALUES(name, variable, ...)                                                      \
  using benchplugin_value_##name = decltype(::bench::detail::common_value(__VA_ARGS__));       \
  static void benchplugin_test_##name(::bench::Run&, benchplugin_value_##name);                \
  BENCH_REGISTER { ::bench::detail::add_values(#name, benchplugin_test_##name, __VA_ARGS__); } \
  static void benchplugin_test_##name(::bench::Run& run, benchplugin_value_##name variable)

// The tests "name/TYPE". The body sees each type as `Type`.
#define BENCH_TYPES(name, Type, ...)                                                       \
  namespace {                                                                              \
  template <class>                                                                         \
  struct benchplugin_test_##name {                                                         \
    static void body(::bench::Run&);                                                       \
  };                                                                                       \
  }                                                                                        \
  BENCH_REGISTER {                                                                         \
    ::bench::detail::add_types<benchplugin_test_##name, __VA_ARGS__>(#name, #__VA_ARGS__); \
  }                                                                                        \
  template <class Type> /* NOLINT(bugprone-macro-parentheses) */                           \
  void benchplugin_test_##name<Type>::body(::bench::Run& run)
