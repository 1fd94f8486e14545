#pragma once

#include <optional>
#include <string_view>

#include "report/output.hpp"
#include "results/report.hpp"

namespace bench {

enum class Delimiter : char { comma = ',', tab = '\t' };

// A line of CSV or TSV. Each field is given with its heading, so that the header and the rows
// cannot fall out of step.
class DelimitedRow {
 public:
  DelimitedRow(Output& out, Delimiter delimiter, bool is_header)
      : out_(out), delimiter_(delimiter), is_header_(is_header) {}

  void text(std::string_view heading, std::string_view value);
  void number(std::string_view heading, std::optional<double> value);
  void interval(std::string_view low, std::string_view high,
                const std::optional<stats::Interval>& value);
  void end() { out_.write("\n"); }

  // A count, or true or false.
  template <class Value>
  void exact(std::string_view heading, const std::optional<Value>& value) {
    if (begin_field(heading) && value) out_.print("{}", *value);
  }

 private:
  bool begin_field(std::string_view heading);

  Output& out_;
  Delimiter delimiter_;
  bool is_header_;
  bool started_ = false;
};

// A history has no results, so both formats give its steps and open ranges instead.
void write_changes(const History& history, Delimiter delimiter, Output& out);

}  // namespace bench
