#pragma once

#include <memory>

#include "platform/process.hpp"

namespace bench {

// Holds this process on the core where it now runs. Where the system refuses, it does nothing.
class CoreHold {
 public:
  CoreHold();
  ~CoreHold();

  // Moves a child to that core for the rest of its life.
  void add(const Process& child) const;

 private:
  struct Cores;
  std::unique_ptr<Cores> cores_;
};

}  // namespace bench
