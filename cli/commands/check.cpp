#include <fmt/format.h>

#include "commands/commands.hpp"
#include "error.hpp"
#include "results/names.hpp"

namespace bench {

// A comparison with a claim. One operand is a saved comparison, or is held against --base.
int check(Options options) {
  const auto words = options.operands;
  auto& claim = options.settings.criteria.claim;
  if (words.size() == 1) {
    claim = Claim::as_fast_as;
    return compare(options);
  }
  if (words.size() != (options.base ? 2 : 3)) {
    throw Error(options.base ? "with --base, give one operand, as in `bench check --base main A`"
                             : "say `bench check A faster-than B` or `bench check A as-fast-as B`; "
                               "merge shards with `bench report` first");
  }
  claim = from_name<Claim>(words[1]);
  if (!claim) {
    throw Error(fmt::format(
        "'{}' is no claim; after the first operand, say faster-than or as-fast-as", words[1]));
  }
  options.operands = options.base ? std::vector{words[0]} : std::vector{words[2], words[0]};
  return compare(options);
}

}  // namespace bench
