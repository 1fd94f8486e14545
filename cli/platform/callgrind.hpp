#pragma once

#include <string>

// Requests to Valgrind's Callgrind, from a process that runs under it.
namespace bench::callgrind {

// False on Windows, and where this program was built without Valgrind's headers.
bool can_be_asked();
bool is_running();

// The first call also ends the quicker running that setup gets.
void count_from_zero();
void toggle_counting_on_this_thread();
// Writes the counts to a new file. Returns its name, given --callgrind-out-file=%p.
std::string dump();

}  // namespace bench::callgrind
