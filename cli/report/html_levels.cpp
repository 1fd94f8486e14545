#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <string_view>

#include "report/html_charts.hpp"
#include "report/text.hpp"
#include "report/units.hpp"

namespace bench {
namespace {

constexpr double levels_left = 56, levels_right = 330, levels_top = 12, levels_bottom = 112;

struct Course {
  std::vector<const History::Level*> levels;
  std::vector<const History::Change*> steps;
  bool is_open = false;
};

class LevelChart {
 public:
  LevelChart(Output& out, const History& history, const Course& course)
      : out_(out), history_(history), course_(course) {
    for (const History::Level* level : course.levels) {
      low_ = std::min(low_, level->ratio);
      high_ = std::max(high_, level->ratio);
    }
  }

  void draw(std::string_view name) {
    out_.print(R"(<figure class="levels"><figcaption>{}</figcaption><svg viewBox="0 0 360 140">)",
               breakable_markup(name));
    draw_axes();
    out_.write(R"(<g class="subject"><polyline points=")");
    for (const auto* level : course_.levels) {
      out_.print("{} {} ", x_of(level->commit), y_of(level->ratio));
    }
    out_.write(R"("/>)");
    for (const auto* level : course_.levels) {
      const History::Commit& commit = history_.commits[level->commit];
      out_.print(R"(<circle cx="{}" cy="{}" r="3"><title>{} {}&#10;{}</title></circle>)",
                 x_of(level->commit), y_of(level->ratio), markup_text(short_hash(commit.hash)),
                 markup_text(commit.subject), change_text(level->ratio));
    }
    out_.write("</g></svg></figure>\n");
  }

 private:
  [[nodiscard]] long x_of(std::size_t commit) const {
    const auto last = static_cast<double>(std::max<std::size_t>(history_.commits.size(), 2) - 1);
    return std::lround(std::lerp(levels_left, levels_right, static_cast<double>(commit) / last));
  }

  [[nodiscard]] long y_of(double ratio) const {
    const double place = (std::log(ratio) - std::log(low_)) / (std::log(high_) - std::log(low_));
    return std::lround(std::lerp(levels_bottom, levels_top, place));
  }

  // The steps are named first, and the ends where there is room.
  void draw_axes() {
    for (const double ratio : {1.0, low_, high_}) {
      if (ratio != 1 && std::abs(y_of(ratio) - y_of(1)) < 12) continue;
      out_.print(R"(<path class="rule" d="M{} {}H{}"/><text class="end" x="{}" y="{}">{}</text>)",
                 levels_left, y_of(ratio), levels_right, levels_left - 6, y_of(ratio) + 4,
                 change_text(ratio));
    }
    for (const auto* step : course_.steps) {
      out_.print(R"(<path class="step {}" d="M{} {}V{}"/>)", step->ratio > 1 ? "bad" : "good",
                 x_of(step->commit), levels_top, levels_bottom + 6);
      name_commit(step->commit);
    }
    name_commit(0);
    name_commit(history_.commits.size() - 1);
  }

  void name_commit(std::size_t commit) {
    constexpr long label_room = 58;
    const long x = x_of(commit);
    if (std::ranges::any_of(named_, [&](long at) { return std::abs(at - x) < label_room; })) return;
    named_.push_back(x);
    out_.print(R"(<text class="middle" x="{}" y="{}">{}</text>)", x, levels_bottom + 19,
               markup_text(short_hash(history_.commits[commit].hash)));
  }

  Output& out_;
  const History& history_;
  const Course& course_;
  double low_ = 0.95;  // at the least, so that noise looks flat
  double high_ = 1.05;
  std::vector<long> named_;
};

}  // namespace

void draw_levels(Output& out, const History& history, Changed changed) {
  std::map<std::string_view, Course> courses;
  for (const History::Level& level : history.levels) {
    if (std::isfinite(std::log(level.ratio))) courses[level.name].levels.push_back(&level);
  }
  for (const History::Change& step : history.steps) courses[step.name].steps.push_back(&step);
  for (const History::Change& range : history.open) courses[range.name].is_open = true;

  out.write("<div class=\"charts\">\n");
  for (const auto& [name, course] : courses) {
    const bool has_changed = !course.steps.empty() || course.is_open;
    if (course.levels.empty() || has_changed != (changed == Changed::yes)) continue;
    LevelChart(out, history, course).draw(name);
  }
  out.write("</div>\n");
}

}  // namespace bench
