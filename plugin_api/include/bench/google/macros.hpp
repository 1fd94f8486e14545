// Google Benchmark's registration macros. Each spells its name as the original does.
#pragma once

#include "registry.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and templates

// Suites that define macros of their own use these.
#define BENCHMARK_UNUSED [[maybe_unused]]
#if defined(__clang__)
#define BENCHMARK_DONT_OPTIMIZE __attribute__((optnone))
#elif defined(__GNUC__)
#define BENCHMARK_DONT_OPTIMIZE __attribute__((optimize("O0")))
#else
#define BENCHMARK_DONT_OPTIMIZE
#endif
#ifdef BENCH_DETAIL_GNU
#define BENCHMARK_ALWAYS_INLINE __attribute__((always_inline))
#define BENCHMARK_UNREACHABLE() __builtin_unreachable()
#else
#define BENCHMARK_ALWAYS_INLINE __forceinline
#define BENCHMARK_UNREACHABLE() __assume(false)
#endif
#define BENCHMARK_OVERRIDE override
#define BENCHMARK_PRIVATE_NAME(...) BENCH_DETAIL_UNIQUE(benchmark_family_)
#define BENCHMARK_PRIVATE_CONCAT_NAME(Base, Method) Base##_##Method##_Benchmark
#define BENCHMARK_PRIVATE_DECLARE(name) \
  [[maybe_unused]] static ::benchmark::Benchmark* const BENCHMARK_PRIVATE_NAME(name)

#define BENCH_DETAIL_FAMILY(name, ...)                                             \
  BENCHMARK_PRIVATE_DECLARE(_) = ::benchmark::internal::RegisterBenchmarkInternal( \
      new ::benchmark::internal::FunctionBenchmark(name, __VA_ARGS__))

#define BENCHMARK(...) BENCH_DETAIL_FAMILY(#__VA_ARGS__, __VA_ARGS__)
#define BENCHMARK_NAMED(f, label) BENCH_DETAIL_FAMILY(#f "/" #label, f)
#define BENCHMARK_WITH_ARG(f, a) BENCHMARK(f)->Arg((a))
#define BENCHMARK_WITH_ARG2(f, a, b) BENCHMARK(f)->Args({(a), (b)})
#define BENCHMARK_WITH_UNIT(f, unit) BENCHMARK(f)->Unit((unit))
#define BENCHMARK_RANGE(f, low, high) BENCHMARK(f)->Range((low), (high))

#define BENCHMARK_TEMPLATE(f, ...) BENCH_DETAIL_FAMILY(#f "<" #__VA_ARGS__ ">", f<__VA_ARGS__>)
#define BENCHMARK_TEMPLATE1(f, A) BENCH_DETAIL_FAMILY(#f "<" #A ">", f<A>)
#define BENCHMARK_TEMPLATE2(f, A, B) BENCH_DETAIL_FAMILY(#f "<" #A "," #B ">", f<A, B>)

#define BENCHMARK_CAPTURE(f, label, ...) \
  BENCH_DETAIL_FAMILY(#f "/" #label,     \
                      [](::benchmark::State& bench_state_) { f(bench_state_, __VA_ARGS__); })
#define BENCHMARK_TEMPLATE1_CAPTURE(f, A, label, ...) BENCHMARK_CAPTURE(f<A>, label, __VA_ARGS__)
#define BENCHMARK_TEMPLATE2_CAPTURE(f, A, B, label, ...)                                   \
  BENCH_DETAIL_FAMILY(#f "<" #A "," #B ">/" #label, [](::benchmark::State& bench_state_) { \
    f<A, B>(bench_state_, __VA_ARGS__);                                                    \
  })

// Fixtures. The last arguments of the first macro are the base class.
#define BENCH_DETAIL_CASE(Class, name, ...)           \
  class Class : public __VA_ARGS__ {                  \
   public:                                            \
    Class() { this->SetName(name); }                  \
                                                      \
   protected:                                         \
    void BenchmarkCase(::benchmark::State&) override; \
  };
#define BENCH_DETAIL_PLAIN_CASE(Base, Method) \
  BENCH_DETAIL_CASE(Base##_##Method##_Benchmark, #Base "/" #Method, Base)
#define BENCH_DETAIL_TEMPLATE_CASE(Base, Method, ...)                                 \
  BENCH_DETAIL_CASE(Base##_##Method##_Benchmark, #Base "<" #__VA_ARGS__ ">/" #Method, \
                    Base<__VA_ARGS__>)
#define BENCH_DETAIL_TEMPLATE2_CASE(Base, Method, A, B) \
  BENCH_DETAIL_CASE(Base##_##Method##_Benchmark, #Base "<" #A "," #B ">/" #Method, Base<A, B>)
#define BENCH_DETAIL_BODY(Base, Method) void Base##_##Method##_Benchmark::BenchmarkCase

#define BENCHMARK_REGISTER_F(Base, Method)                                         \
  BENCHMARK_PRIVATE_DECLARE(_) = ::benchmark::internal::RegisterBenchmarkInternal( \
      new BENCHMARK_PRIVATE_CONCAT_NAME(Base, Method)())

#define BENCHMARK_DEFINE_F(Base, Method) \
  BENCH_DETAIL_PLAIN_CASE(Base, Method) BENCH_DETAIL_BODY(Base, Method)
#define BENCHMARK_TEMPLATE_DEFINE_F(Base, Method, ...) \
  BENCH_DETAIL_TEMPLATE_CASE(Base, Method, __VA_ARGS__) BENCH_DETAIL_BODY(Base, Method)
#define BENCHMARK_TEMPLATE1_DEFINE_F(Base, Method, A) BENCHMARK_TEMPLATE_DEFINE_F(Base, Method, A)
#define BENCHMARK_TEMPLATE2_DEFINE_F(Base, Method, A, B) \
  BENCH_DETAIL_TEMPLATE2_CASE(Base, Method, A, B) BENCH_DETAIL_BODY(Base, Method)

#define BENCHMARK_F(Base, Method)       \
  BENCH_DETAIL_PLAIN_CASE(Base, Method) \
  BENCHMARK_REGISTER_F(Base, Method);   \
  BENCH_DETAIL_BODY(Base, Method)
#define BENCHMARK_TEMPLATE_F(Base, Method, ...)         \
  BENCH_DETAIL_TEMPLATE_CASE(Base, Method, __VA_ARGS__) \
  BENCHMARK_REGISTER_F(Base, Method);                   \
  BENCH_DETAIL_BODY(Base, Method)
#define BENCHMARK_TEMPLATE1_F(Base, Method, A) BENCHMARK_TEMPLATE_F(Base, Method, A)
#define BENCHMARK_TEMPLATE2_F(Base, Method, A, B) \
  BENCH_DETAIL_TEMPLATE2_CASE(Base, Method, A, B) \
  BENCHMARK_REGISTER_F(Base, Method);             \
  BENCH_DETAIL_BODY(Base, Method)

// The entry function does all that this `main` would, so several suites can share a plugin.
#define BENCHMARK_MAIN() static_assert(true)

// NOLINTEND(bugprone-macro-parentheses)
