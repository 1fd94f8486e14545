#pragma once

#include <string>
#include <vector>

#include "report/table.hpp"

namespace bench {

struct Note {
  Cell kind;                            // such as "failed" or "note"
  std::string text;                     // names the tests that it is about
  std::vector<std::string> more_lines;  // of a message that has several
};

// What stands below the tables, the most urgent first. Each message appears once.
std::vector<Note> notes_of(const Report& report, const Style& style);

}  // namespace bench
