#include "error.hpp"
#include "platform/sampler.hpp"

namespace bench::sampler {

void require_support() { throw Error("bench cannot sample a test on Windows"); }

void start(Timer /*timer*/) { require_support(); }

void set_noting(bool /*is_noting*/) {}

std::vector<Stack> stop() { return {}; }

}  // namespace bench::sampler
