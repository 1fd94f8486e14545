#pragma once

#include <cstddef>
#include <optional>

#include "measure/suite.hpp"

namespace bench {

// One line on standard error, if that is a terminal. It is wiped when the object goes.
class ProgressLine {
 public:
  explicit ProgressLine(bool is_wanted);
  ~ProgressLine();

  void show(const Progress& progress) const;

 private:
  std::optional<std::size_t> width_;
};

}  // namespace bench
