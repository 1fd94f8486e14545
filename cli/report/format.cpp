#include "report/format.hpp"

#include <array>

#include "report/writers.hpp"

namespace bench {
namespace {

template <auto writer>
void buffered(const Report& report, const Style& style, std::ostream& stream) {
  Output out(stream);
  writer(report, style, out);
  out.Flush();
}

}  // namespace

std::span<const Format> formats() {
  static constexpr std::array all{
      Format{"table", ".txt", buffered<write_terminal>},
      Format{"json", ".json", buffered<write_json>},
  };
  return all;
}

}  // namespace bench
