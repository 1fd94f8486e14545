#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "report/figures.hpp"
#include "report/html_charts.hpp"
#include "report/text.hpp"
#include "report/units.hpp"

namespace bench {
namespace {

constexpr std::size_t line_styles = 8;  // in report.css
constexpr double chart_left = 60, chart_right = 450, chart_top = 10, chart_bottom = 200;

// Places values between two coordinates, by their logarithm.
class LogScale {
 public:
  LogScale(double from, double to) : from_(from), to_(to) {}

  void include(double value) {
    low_ = std::min(low_, std::log10(value) - 0.1);
    high_ = std::max(high_, std::log10(value) + 0.1);
  }

  [[nodiscard]] long at(double value) const {
    return std::lround(std::lerp(from_, to_, (std::log10(value) - low_) / (high_ - low_)));
  }

  // Powers of ten, with round values between them where the range is short.
  [[nodiscard]] std::vector<double> ticks() const {
    const double decades = high_ - low_;
    std::vector<double> multiples{1};
    if (decades < 2.2) multiples = {1, 2, 5};
    if (decades < 0.8) multiples = {1, 1.5, 2, 3, 4, 6, 8};
    std::vector<double> ticks;
    const auto step = static_cast<int>(std::ceil(decades / 7));
    for (auto power = static_cast<int>(std::floor(low_)); power <= high_; power += step) {
      for (const double multiple : multiples) {
        const double place = power + std::log10(multiple);
        if (place >= low_ && place <= high_) ticks.push_back(multiple * std::pow(10, power));
      }
    }
    return ticks;
  }

 private:
  double from_;
  double to_;
  double low_ = std::numeric_limits<double>::max();
  double high_ = std::numeric_limits<double>::lowest();
};

void draw_grid(Output& out, const LogScale& x, const LogScale& y) {
  for (const double size : x.ticks()) {
    out.print(
        R"(<path class="rule" d="M{0} {1}V{2}"/><text class="middle" x="{0}" y="{3}">{4}</text>)",
        x.at(size), chart_top, chart_bottom, chart_bottom + 15, amount_text(size));
  }
  for (const double time : y.ticks()) {
    out.print(R"(<path class="rule" d="M{} {}H{}"/><text class="end" x="{}" y="{}">{}</text>)",
              chart_left, y.at(time), chart_right, chart_left - 6, y.at(time) + 4,
              duration_text(time, time_unit_for(time)));
  }
  out.print(R"(<text class="middle" x="{}" y="{}">time per element, by size</text>)",
            (chart_left + chart_right) / 2, chart_bottom + 30);
}

void draw_chart(Output& out, std::span<const Sweep* const> shown) {
  LogScale x(chart_left, chart_right);
  LogScale y(chart_bottom, chart_top);
  for (const Sweep* sweep : shown) {
    for (const auto& [size, time] : sweep->points) {
      x.include(size);
      y.include(time / size);
    }
  }
  out.write(R"(<figure><svg class="curves" viewBox="0 0 470 236">)");
  draw_grid(out, x, y);

  const bool names_operands = differ_in(shown, &Sweep::operand);
  std::string legend;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Sweep& sweep = *shown[i];
    std::string line;
    std::string dots;
    for (const auto& [size, time] : sweep.points) {
      line += fmt::format("{} {} ", x.at(size), y.at(time / size));
      dots += fmt::format("M{} {}h0", x.at(size), y.at(time / size));
    }
    out.print(R"(<g class="line{}"><polyline points="{}"/><path class="dots" d="{}"/></g>)",
              i % line_styles, line, dots);
    legend += fmt::format(R"(<span><svg class="line{}" width="28" height="10">)"
                          R"(<polyline points="0 5 28 5"/></svg> {}{}</span>)",
                          i % line_styles, breakable_markup(sweep.family),
                          names_operands ? " (" + breakable_markup(sweep.operand) + ')' : "");
  }
  out.print("</svg><figcaption>{}</figcaption></figure>\n", legend);
}

}  // namespace

// Variants share one chart. Builds, or families too many to tell apart, get one for each family.
void draw_curves(Output& out, std::span<const Sweep* const> sweeps) {
  const bool share = sweeps.size() <= (differ_in(sweeps, &Sweep::operand) ? 4 : line_styles);
  std::map<std::string_view, std::vector<const Sweep*>> charts;
  for (const Sweep* sweep : sweeps) {
    charts[share ? "" : std::string_view(sweep->family)].push_back(sweep);
  }
  out.write("<div class=\"charts\">\n");
  for (const auto& chart : charts) draw_chart(out, chart.second);
  out.write("</div>\n");
}

}  // namespace bench
