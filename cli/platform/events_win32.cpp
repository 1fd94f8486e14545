#include "error.hpp"
#include "platform/events.hpp"

namespace bench {

// No counter is ever made, so the rest has nothing to do.
EventCounter::EventCounter(Event /*event*/) { throw Error("bench cannot read them on Windows"); }

EventCounter::Handle::~Handle() {}

void EventCounter::set_counting(bool /*is_on*/) const {}

std::uint64_t EventCounter::total() const { return 0; }

}  // namespace bench
