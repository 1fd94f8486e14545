#include "error.hpp"
#include "platform/allocations.hpp"

namespace bench {

void require_visible_allocations() { throw Error("bench cannot count them on Windows"); }

void observe_allocations(AllocationObserver /*observer*/) { require_visible_allocations(); }

}  // namespace bench
