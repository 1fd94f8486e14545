#include <stdint.h>

/* Exported data, which only position-independent code can reach from a shared library. */
volatile uint64_t total;

void work(uint64_t steps) {
  while (steps--) total = total + 1;
}
