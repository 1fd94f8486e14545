#include <fmt/format.h>

#include "report/page.hpp"
#include "report/units.hpp"

namespace bench {
namespace {

// Where several commits may be the cause, they are named as git names a range.
Table change_table(const History& history, std::span<const History::Change> changes,
                   bool are_steps) {
  using enum Column::Kind;
  using enum Column::Need;
  Table table{std::vector<Table::Row>(changes.size())};
  const auto add = [&](Column column, auto cell_of) {
    table.add(std::move(column), [&](std::size_t row) { return cell_of(changes[row]); });
  };
  using C = const History::Change&;
  const auto hash_of = [&](std::size_t commit) { return short_hash(history.commits[commit].hash); };

  add({are_steps ? "commit" : "range", word}, [&](C change) {
    return (change.from + 1 == change.commit ? "" : hash_of(change.from) + "..") +
           hash_of(change.commit);
  });
  if (are_steps) {
    add({"subject", name}, [&](C change) { return history.commits[change.commit].subject; });
  } else {
    add({"commits", number, useful},
        [](C change) { return count_text(change.commit - change.from); });
  }
  add({"test", name}, [](C change) { return change.name; });
  add({"change"}, [&](C change) {
    const Tone tone = change.ratio > 1 ? Tone::bad : Tone::good;
    return Cell{change_text(change.ratio), are_steps ? tone : Tone::unsure};
  });
  add({"ratio", number, extra}, [](C change) { return ratio_text(change.ratio); });
  add({"interval", number, useful}, [](C change) { return ratio_interval_text(change.interval); });
  return table;
}

}  // namespace

void add_history(Page& page, const Report& report) {
  if (!report.history) return;
  const History& history = *report.history;
  if (!history.steps.empty()) page.table(change_table(history, history.steps, true));
  if (!history.open.empty()) {
    page.heading("Left open: undecided, or not traced to one commit");
    page.table(change_table(history, history.open, false));
    page.paragraph(
        "To settle one, run its range again with a longer --max-time or, for a slow creep, a "
        "smaller --margin.");
  }
}

}  // namespace bench
