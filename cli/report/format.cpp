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
      Format{"csv", ".csv", buffered<write_csv>},
      Format{"tsv", ".tsv", buffered<write_tsv>},
      Format{"markdown", ".md", buffered<write_markdown>},
      Format{"html", ".html", buffered<write_html>},
      Format{"junit", ".xml", buffered<write_junit>, false},
      Format{"gbench", "", buffered<write_gbench>, false},
      Format{"gobench", "", buffered<write_gobench>, false},
      Format{"github-action", "", buffered<write_github_action>, false},
  };
  return all;
}

}  // namespace bench
