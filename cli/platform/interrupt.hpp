#pragma once

namespace bench {

// Thrown by whatever waits, once the user has asked the program to stop.
struct Interrupted {};

// From now on Ctrl-C and SIGTERM are only noted, and a closed pipe is an error of the write.
void catch_interrupts();

void throw_if_interrupted();

}  // namespace bench
