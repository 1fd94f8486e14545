// Keeps a core and the memory bus busy until it is killed.
#include <cstddef>
#include <vector>

int main() {
  std::vector<char> memory(std::size_t{256} << 20);
  volatile char* const bytes = memory.data();
  constexpr std::size_t stride = 4096 + 64;
  for (std::size_t at = 0;; at = (at + stride) % memory.size()) bytes[at] = 1;
}
