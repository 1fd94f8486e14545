#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace bench {

// The system counts the last itself, so it works on a machine with no counters.
enum class Event { instructions, cycles, branch_misses, cache_misses, running_ns };

// Counts an event in user space, on all of this process's threads, present and future. It begins
// switched off.
class EventCounter {
 public:
  // Throws Error with the reason if the system cannot count this event.
  explicit EventCounter(Event event);

  void set_counting(bool is_on) const;

  // Since it was made. Throws Error if the system has missed some.
  std::uint64_t total() const;

 private:
  class Handle {
   public:
    explicit Handle(int number) : number_(number) {}
    Handle(Handle&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    ~Handle();

    int number() const { return number_; }

   private:
    int number_;
  };

  std::vector<Handle> handles_;  // one for each thread that was there at the start
};

}  // namespace bench
