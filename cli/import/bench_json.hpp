#pragma once

#include <cstddef>
#include <optional>

#include "import/json.hpp"
#include "results/report.hpp"

namespace bench::importing {

// Reads what `--format json` writes. Derived values are left out, to be worked out again.
class BenchJsonReader {
 public:
  bool take(const Row& row);
  // Empty if the file is of another format.
  std::optional<Report> finish(const Json& root);

 private:
  void add_comparison(const Json& row);

  Report report_;
  std::size_t samples_ = 0;
};

}  // namespace bench::importing
