// Two ways to build a string, one character an iteration. The plugin needs no header of ours.
#include <cstdint>
#include <string>

namespace {

// The compiler must do the work whose result is written here.
volatile char last_character;

}  // namespace

extern "C" void bench_builder(std::uint64_t iterations) {
  std::string text;
  for (std::uint64_t i = 0; i < iterations; ++i) text += 'A';
  last_character = text.back();
}

// Each iteration copies all that came before, so its cost grows with the count.
extern "C" void bench_concat(std::uint64_t iterations) {
  std::string text;
  // NOLINTNEXTLINE(performance-inefficient-string-concatenation)
  for (std::uint64_t i = 0; i < iterations; ++i) text = text + 'A';
  last_character = text.back();
}
