#pragma once

#include <optional>
#include <span>
#include <vector>

#include "commands/operands/selection.hpp"

namespace bench {

// A test alone, or a baseline and then its subjects.
using Group = std::vector<Choice>;

// What a command is to find out.
struct Agenda {
  std::vector<Group> groups;
  std::vector<Unmatched> unmatched;
  std::size_t suite_size = 0;  // comparisons, in all shards together
};

Agenda agenda_to_run(std::span<const Selection> selections, std::optional<Shard> shard);

// The first selection is the baseline. Throws Error if nothing can be compared.
Agenda agenda_to_compare(std::span<const Selection> selections, const CommandOptions& options);

}  // namespace bench
