#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "report/figures.hpp"
#include "report/html_charts.hpp"
#include "report/units.hpp"

namespace bench {
namespace {

constexpr int bin_count = 20;
constexpr int bin_width = 4;
constexpr int label_width = 54;  // on each side of a histogram

// Bars of up to `height` from the line at `base`; a negative height goes up.
void draw_histogram(Output& out, std::string_view side, std::span<const double> samples,
                    const stats::Interval& range, int base, int height) {
  std::array<double, bin_count> bins{};
  for (const double sample : samples) {
    const double place =
        range.high > range.low ? (sample - range.low) / (range.high - range.low) : 0.5;
    bins[static_cast<std::size_t>(std::min(place * bin_count, bin_count - 1.0))] += 1;
  }
  const double tallest = std::ranges::max(bins);
  out.print(R"(<path class="bars {}" d=")", side);
  int x = label_width + bin_width / 2;
  for (const double count : bins) {
    // Even one outlier among thousands stays visible.
    if (count > 0)
      out.print("M{} {}v{}", x, base, std::lround(height * std::max(count / tallest, 0.2)));
    x += bin_width;
  }
  out.write(R"("/>)");
}

}  // namespace

void draw_interval(Output& out, const RatioAxis& axis, const Judgement& judgement) {
  if (std::isnan(judgement.ratio)) return;
  const auto x_at = [](double position) { return std::lround(70 + 65 * position); };
  const auto x_of = [&](double ratio) { return x_at(axis.position(ratio)); };
  const long margin_left = x_at(-axis.margin_position());
  out.print(R"(<svg class="interval" width="140" height="28" role="img" aria-label="ratio {}">)"
            R"(<rect x="{}" width="{}" height="28"/><path class="rule" d="M70 0v28"/>)",
            ratio_text(judgement.ratio), margin_left, x_at(axis.margin_position()) - margin_left);
  if (const auto& interval = judgement.interval) {
    out.print(R"(<path class="range" d="M{} 9v10m0-5H{}m0-5v10"/>)", x_of(interval->low),
              x_of(interval->high));
  }
  out.print(R"(<circle cx="{}" cy="14" r="3.5"/></svg>)", x_of(judgement.ratio));
}

void draw_distribution(Output& out, const Result* baseline, const Result& subject) {
  stats::Interval range{std::numeric_limits<double>::max(), 0};
  for (const Result* side : {baseline, &subject}) {
    if (!side || !has_time(*side)) continue;
    const auto [low, high] = std::ranges::minmax(side->samples_ns);
    range = {std::min(range.low, low), std::max(range.high, high)};
  }
  if (range.low > range.high) return;

  constexpr int right = label_width + bin_count * bin_width;
  const int base = baseline ? 14 : 22;
  out.print(R"(<svg class="distribution" width="{}" height="28">)"
            R"(<text class="end" x="{}" y="18">{}</text><text x="{}" y="18">{}</text>)"
            R"(<path class="rule" d="M{} {}H{}"/>)",
            right + label_width, label_width - 5, duration_text(range.low), right + 5,
            duration_text(range.high), label_width, base, right);
  if (baseline && has_time(*baseline)) {
    draw_histogram(out, "baseline", baseline->samples_ns, range, base, -12);
  }
  if (has_time(subject)) {
    draw_histogram(out, "subject", subject.samples_ns, range, base, baseline ? 12 : -17);
  }
  out.write("</svg>");
}

}  // namespace bench
