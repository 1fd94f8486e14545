#pragma once

#include <cstddef>

namespace bench {

// Throws Error, with the reason, if this program could not see any plugin's allocations.
void require_visible_allocations();

// Runs on the allocating thread, and must not allocate.
using AllocationObserver = void (*)(std::size_t bytes);

// From now on, reports each allocation of the libraries that are loaded, but none of this program's
// own. Call it again to take in libraries that were loaded since. Throws Error if one of them has
// an allocator of its own.
void observe_allocations(AllocationObserver observer);

}  // namespace bench
