#include "measure/counts.hpp"

namespace bench {

void add_counts(Result&, const Plan::Side&, const Settings&, bool, Launcher&) {}

}  // namespace bench
