#include "import/nanobench_json.hpp"

#include <fmt/format.h>

#include <utility>

#include "import/text.hpp"

namespace bench::importing {

bool NanobenchJsonReader::take(const Row& row) {
  const Json& value = row.value;
  if (row.array == "measurements" && value.has("elapsed")) {
    tests_.count_samples(1);
    const double nanoseconds = *value.number("elapsed") * 1e9;  // of one iteration
    if (is_time(nanoseconds)) {
      current_.add_run({nanoseconds, {}, value.count("iterations")});
    } else {
      current_.add_failure("the time is negative or not finite");
    }
    return true;
  }
  const bool has_epochs = current_.good_runs + current_.failed_runs > 0;
  if (!row.top_level || row.array != "results" || !(has_epochs || value.has("median(elapsed)")))
    return false;
  if (!has_epochs)
    throw Error("this nanobench result has no \"measurements\"; render it with templates::json()");

  current_.result.name = required(value.text("name"), "name");
  if (const double batch = value.number("batch").value_or(0); batch > 0) {
    const std::string unit = lower_case(value.text("unit").value_or(""));
    current_.add_work(unit == "byte" || unit == "bytes" || unit == "b" ? "bytes" : "items", batch);
  }
  current_.settings = std::make_shared<const Settings>(
      Settings{{"title", value.text("title").value_or("")},
               {"n", fmt::format("{}", value.number("complexityN").value_or(-1))}});
  tests_.add(std::exchange(current_, {}));
  return true;
}

std::optional<Report> NanobenchJsonReader::finish() {
  if (tests_.empty()) return std::nullopt;
  return Report{.results = tests_.finish()};
}

}  // namespace bench::importing
