// The optimiser barriers.
#pragma once

#include <atomic>
#include <type_traits>

#include "../plugin.h"
#include "compiler.hpp"

namespace benchplugin {

// The compiler must compute `value`. It must also assume that the value, unless it is const, and
// all memory that has escaped were read and changed. A small value may stay in its register.
template <class T>
BENCH_DETAIL_INLINE void keep(T&& value) {
#ifdef BENCH_DETAIL_GNU
  using Value = std::remove_reference_t<T>;
  if constexpr (std::is_function_v<Value>) {
    __asm__ __volatile__("" : : "r"(&value) : "memory");
  } else if constexpr (std::is_scalar_v<Value> && alignof(Value) <= sizeof(void*) &&
                       !std::is_member_pointer_v<Value>) {
    if constexpr (std::is_const_v<Value>) {
      __asm__ __volatile__("" : : "r,m"(value) : "memory");
    } else {
#ifdef __clang__  // it takes "rm" for "m"
      __asm__ __volatile__("" : "+r,m"(value) : : "memory");
#else  // GCC can lose the value when it is given alternatives
      __asm__ __volatile__("" : "+rm"(value) : : "memory");
#endif
    }
  } else {
    __asm__ __volatile__("" : : "r"(__builtin_addressof(value)) : "memory");
  }
#else
  BENCH_KEEP(reinterpret_cast<const volatile char&>(value));
#endif
}

// The compiler must finish its writes to all memory that has escaped, and read it afresh.
BENCH_DETAIL_INLINE void clobber() { std::atomic_signal_fence(std::memory_order_acq_rel); }

}  // namespace benchplugin
