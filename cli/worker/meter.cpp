#include "worker/meter.hpp"

#include "error.hpp"

namespace bench {

std::unique_ptr<Meter> make_meter(Counting counting) {
  if (counting == Counting::nothing) return nullptr;
  throw Error("this build counts only time");
}

}  // namespace bench
