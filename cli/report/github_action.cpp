#include "report/figures.hpp"
#include "report/json_writer.hpp"
#include "report/unique_names.hpp"
#include "report/wording.hpp"
#include "report/writers.hpp"
#include "results/names.hpp"
#include "results/summary.hpp"

namespace bench {

// For github-action-benchmark's `customSmallerIsBetter`. It would read a missing time as 0, so
// tests without one are left out.
void write_github_action(const Report& report, const Style& /*style*/, Output& out) {
  const Labels labels(report);
  UniqueNames names;
  JsonWriter json(out);
  json.array([&] {
    for (const Result& result : report.results) {
      if (!has_time(result)) continue;
      const Summary summary = summarize(result);
      json.object([&] {
        json.member("name", names.claim(terminal_text(labels.of(result))));
        json.member("unit", "ns/iter");
        json.member("value", summary.mean_ns);
        if (summary.stddev_ns) json.member("range", fmt::format("± {:.3g}", *summary.stddev_ns));
        json.member("extra",
                    fmt::format("clock: {}, samples: {}{}", name_of(result.clock),
                                result.samples_ns.size(), report.partial ? ", partial" : ""));
      });
    }
  });
  out.write("\n");
}

}  // namespace bench
