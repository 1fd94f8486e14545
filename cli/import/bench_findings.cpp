#include "import/bench_findings.hpp"

#include <cmath>
#include <limits>

namespace bench::importing {
namespace {

// JSON has null for infinity.
std::optional<stats::Interval> read_interval(Json owner) {
  const auto ends = owner.take_numbers("interval");
  if (ends.size() != 2) return std::nullopt;
  return stats::Interval{ends[0],
                         std::isnan(ends[1]) ? std::numeric_limits<double>::infinity() : ends[1]};
}

void read_costs(const Json& object, auto& item) {
  const std::string unit = object.has("baseline_instructions") ? "_instructions" : "_ns";
  item.baseline = required(object.number("baseline" + unit), "baseline" + unit);
  item.subject = required(object.number("subject" + unit), "subject" + unit);
  if (!is_time(item.baseline) || !is_time(item.subject))
    throw Error("an explanation holds a negative cost; remove it");
}

std::vector<std::string> read_names(const Json& path) {
  const Json* list = path.find("functions");
  if (list == nullptr || list->as<Json::Array>() == nullptr) throw_missing("functions");
  std::vector<std::string> names;
  for (const Json& name : list->as<Json::Array>()->others) {
    if (const auto* text = name.as<std::string>()) names.push_back(*text);
  }
  if (names.empty()) throw_missing("functions");
  return names;
}

}  // namespace

std::vector<Warning> read_warnings(const Json& owner) {
  std::vector<Warning> warnings;
  for (const Json& object : owner.objects("warnings")) {
    warnings.push_back({object.text("code").value_or(""), object.text("message").value_or("")});
  }
  return warnings;
}

std::map<std::string, Origin> read_origins(const Json& object) {
  std::map<std::string, Origin> origins;
  for (const auto& [operand, origin] : object.members()) {
    origins[operand] = {origin.text("date").value_or(""), origin.text("commit").value_or(""),
                        origin.flag("has_edits").value_or(false),
                        origin.text("compiler").value_or(""), origin.text("flags").value_or("")};
  }
  return origins;
}

Explanation read_explanation(const Json& row) {
  Explanation explanation{.name = required(row.text("name"), "name"),
                          .comparison = required(row.count("comparison"), "comparison"),
                          .warnings = read_warnings(row)};
  for (const Json& object : row.objects("functions")) {
    read_costs(object, explanation.functions.emplace_back(FunctionCost{
                           .name = required(object.text("name"), "name"),
                           .kind = enumerator<Spender>(object, "kind").value_or(Spender::function),
                           .file = object.text("file").value_or(""),
                           .line = object.count("line").value_or(0),
                           .caller = object.text("caller").value_or(""),
                           .interval = read_interval(object)}));
  }
  for (const Json& object : row.objects("paths"))
    read_costs(object, explanation.paths.emplace_back(CallPath{read_names(object)}));
  return explanation;
}

History read_history(const Json& root) {
  History history{.builds = root.count("builds").value_or(0)};
  std::map<std::string, std::size_t> places;
  for (const Json& object : root.objects("commits")) {
    history.commits.push_back({required(object.text("commit"), "commit"),
                               object.text("subject").value_or(""),
                               object.text("fault").value_or("")});
    places.emplace(history.commits.back().hash, history.commits.size() - 1);
  }
  if (history.commits.empty()) throw_missing("commits");
  const auto place_of = [&](const Json& object, std::string_view key) {
    const auto place = places.find(required(object.text(key), key));
    if (place == places.end())
      throw Error("a step names a commit that is not there; keep all \"commits\"");
    return place->second;
  };
  const auto ratio_in = [](const Json& object) {
    return object.number("ratio").value_or(std::numeric_limits<double>::infinity());
  };
  const auto read_changes = [&](std::string_view key, std::vector<History::Change>& changes) {
    for (const Json& object : root.objects(key)) {
      changes.push_back({required(object.text("name"), "name"), place_of(object, "from"),
                         place_of(object, "commit"), ratio_in(object),
                         required(read_interval(object), "interval")});
      if (changes.back().from >= changes.back().commit)
        throw Error("a step goes back in time; keep the order of \"commits\"");
    }
  };
  read_changes("steps", history.steps);
  read_changes("open_ranges", history.open);
  for (const Json& object : root.objects("levels")) {
    history.levels.push_back(
        {required(object.text("name"), "name"), place_of(object, "commit"), ratio_in(object)});
  }
  return history;
}

}  // namespace bench::importing
