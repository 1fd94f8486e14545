#pragma once

#include <memory>
#include <vector>

#include "platform/process.hpp"

namespace bench {

// The processors on which work can go on side by side: one of each physical core, only cores of the
// quickest kind, and no more than the CPU quota pays for. At least one, and ours comes first.
std::vector<unsigned> separate_cores();

// Holds the calling thread on one processor. Where the system refuses, it does nothing.
class CoreHold {
 public:
  explicit CoreHold(unsigned core);
  ~CoreHold();

  // Moves a child there for the rest of its life.
  void add(const Process& child) const;

 private:
  struct Cores;
  std::unique_ptr<Cores> cores_;
};

}  // namespace bench
