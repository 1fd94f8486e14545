// Workloads of other kinds, to check the engine on what it was not tuned to.
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "workload.hpp"

using namespace workload;

namespace {

struct Shape {
  virtual ~Shape() = default;
  virtual std::uint64_t grow(std::uint64_t size) const = 0;
};

template <std::uint64_t factor>
struct Scaled final : Shape {
  std::uint64_t grow(std::uint64_t size) const override { return size * factor + 1; }
};

template <std::uint64_t... factors>
std::vector<std::unique_ptr<Shape>> shapes_of() {
  std::vector<std::unique_ptr<Shape>> shapes;
  (shapes.push_back(std::make_unique<Scaled<factors>>()), ...);
  return shapes;
}

}  // namespace

extern "C" {

void bench_inflate(std::uint64_t n) {
  static std::array<Bytef, 1024> text;
  static const auto packed = [] {
    for (Bytef& letter : text) letter = static_cast<Bytef>('a' + next_random() % 8);
    std::vector<Bytef> bytes(compressBound(text.size()));
    uLongf size = bytes.size();
    compress(bytes.data(), &size, text.data(), text.size());
    bytes.resize(size);
    return bytes;
  }();
  repeat(n, [] {
    uLongf size = text.size();
    keep(uncompress(text.data(), &size, packed.data(), packed.size()));
  });
}

void bench_system_call(std::uint64_t n) {
  static const int zeros = open("/dev/zero", O_RDONLY);
  std::array<char, 256> bytes;
  repeat(n, [&] { keep(read(zeros, bytes.data(), bytes.size())); });
}

void bench_virtual_call(std::uint64_t n) {
  static const auto shapes = shapes_of<3, 5, 7, 11>();
  std::uint64_t size = 1;
  repeat(n, [&] { size = shapes[next_random() % shapes.size()]->grow(size); });
  keep(size);
}

void bench_floating_point(std::uint64_t n) {
  double x = 0.5;
  repeat(n, [&] { x = std::sin(x) + std::exp(-x) / std::sqrt(x + 1); });
  keep(x);
}

// About 5 ms an iteration.
void bench_long_iteration(std::uint64_t n) {
  repeat(n, [] { mix(28'000); });
}

// About 200 ms of setup in each process.
void bench_long_setup(std::uint64_t n) {
  static const auto table = [] {
    std::vector<std::uint64_t> made(1024);
    for (std::uint64_t& entry : made) {
      mix(110'000);
      entry = random_state;
    }
    return made;
  }();
  repeat(n, [] { keep(table[next_random() % table.size()]); });
}

}  // extern "C"
