#pragma once

#include <span>

#include "measure/crew.hpp"
#include "measure/plan.hpp"
#include "measure/settings.hpp"

namespace bench {

// The plan that the method prescribes. What it leaves open is learnt from scouts: workers whose
// times enter no result. Throws TestEnded and NoRate.
Plan make_plan(Launcher& launcher, std::span<const Test* const> tests, const Settings& settings,
               Duration budget, Random& random);

}  // namespace bench
