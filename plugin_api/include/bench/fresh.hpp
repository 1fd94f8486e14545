// A new input for each iteration, made while the clock stands still. See Run::fresh.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "detail/loop.hpp"

namespace bench {

// SplitMix64. It fits std::shuffle and the distributions of <random>.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit Random(std::uint64_t seed) : state_(seed) {}

  static constexpr result_type(min)() { return 0; }
  static constexpr result_type(max)() { return UINT64_MAX; }

  result_type operator()() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

 private:
  std::uint64_t state_;
};

// No input is made that is not used, so the sequence does not depend on where slices end.
template <class Make>
class Fresh {
  using Input = std::decay_t<std::invoke_result_t<Make&, Random&>>;
  struct Slot {  // keeps std::vector<bool> away
    Input input;
  };

 public:
  class Iterator {
   public:
    Iterator() = default;
    explicit Iterator(Fresh& fresh) : fresh_(&fresh) { next_batch(); }

    Input& operator*() const { return slot_->input; }
    bool operator!=(const Iterator& /*end*/) const { return slot_ != end_; }
    BENCH_DETAIL_INLINE Iterator& operator++() {
      if (++slot_ == end_) next_batch();
      return *this;
    }

   private:
    BENCH_DETAIL_INLINE void next_batch() {
      const std::size_t count = fresh_->refill();
      slot_ = fresh_->slots_.data();
      end_ = slot_ + count;
    }

    Fresh* fresh_ = nullptr;
    Slot* slot_ = nullptr;
    Slot* end_ = nullptr;
  };

  Fresh(benchplugin::Loop& loop, Random& random, Make make, std::size_t batch)
      : loop_(loop), random_(random), make_(std::move(make)), batch_(batch == 0 ? 1 : batch) {}

  Iterator begin() {
    left_ = loop_.first();
    return left_ != 0 ? Iterator(*this) : Iterator();
  }
  Iterator end() { return {}; }

 private:
  BENCH_DETAIL_NOINLINE std::size_t refill() {
    if (left_ == 0 || loop_.stopped()) left_ = loop_.next();
    if (left_ == 0) return 0;
    loop_.pause();
    slots_.clear();
    for (; left_ != 0 && slots_.size() < batch_; --left_) slots_.push_back({make_(random_)});
    loop_.resume();
    return slots_.size();
  }

  benchplugin::Loop& loop_;
  Random& random_;
  Make make_;
  std::size_t batch_;
  std::uint64_t left_ = 0;  // of this slice, and not yet made
  std::vector<Slot> slots_;
};

}  // namespace bench
