#include <algorithm>
#include <cmath>
#include <span>

#include "report/function_names.hpp"
#include "report/html_charts.hpp"
#include "report/text.hpp"
#include "report/units.hpp"

namespace bench {
namespace {

// These bound the size of a graph. What they leave out counts as its caller's own.
constexpr double narrowest_frame = 0.003;
constexpr std::size_t deepest_frame = 48;
constexpr std::size_t most_frames = 600;
constexpr std::size_t longest_frame_name = 300;

constexpr std::size_t frame_height = 19;

struct Frame {
  std::span<const CallPath* const> paths;  // that pass through it
  std::size_t depth = 0;                   // the root, at 0, stands for the whole test
  double left = 0;
  double width = 0;  // the larger side of each path, so that what has gone is still seen
  double baseline = 0;
  double subject = 0;
  double own_change = 0;  // without the frames below it
};

Frame frame_over(std::span<const CallPath* const> paths, std::size_t depth, double left) {
  Frame frame{paths, depth, left};
  for (const CallPath* path : paths) {
    frame.width += std::max(path->baseline, path->subject);
    frame.baseline += path->baseline;
    frame.subject += path->subject;
  }
  frame.own_change = frame.subject - frame.baseline;
  return frame;
}

// Level by level. The paths are sorted, so those through one frame lie together.
std::vector<Frame> frames_of(std::span<const CallPath* const> paths) {
  std::vector<Frame> frames{frame_over(paths, 0, 0)};
  for (std::size_t i = 0; i < frames.size() && frames[i].depth < deepest_frame; ++i) {
    const std::size_t depth = frames[i].depth;
    const auto through = frames[i].paths;
    double left = frames[i].left;
    auto first = std::ranges::find_if(
        through, [&](const CallPath* path) { return path->functions.size() > depth; });
    while (first != through.end() && frames.size() < most_frames) {
      const auto last = std::find_if(first, through.end(), [&](const CallPath* path) {
        return path->functions[depth] != (*first)->functions[depth];
      });
      const Frame callee = frame_over({first, last}, depth + 1, left);
      first = last;
      if (callee.width < narrowest_frame * frames[0].width) continue;
      left += callee.width;
      frames[i].own_change -= callee.own_change;
      frames.push_back(callee);
    }
  }
  return frames;
}

std::string frame_name(std::string_view name) {
  return markup_text(shortened(name, longest_frame_name));
}

}  // namespace

void draw_flame_graph(Output& out, const Explanation& explanation, const Metric* metric) {
  std::vector<const CallPath*> paths;
  paths.reserve(explanation.paths.size());
  for (const CallPath& path : explanation.paths) paths.push_back(&path);
  std::ranges::sort(paths, {}, &CallPath::functions);
  const std::vector<Frame> frames = frames_of(paths);
  const double whole = frames[0].width;
  if (!std::isnormal(whole)) return;

  // The least that gets the full colour; else noise would, where nothing has changed.
  double strongest = 0.03 * whole;
  for (const Frame& frame : frames) strongest = std::max(strongest, std::abs(frame.own_change));

  out.print(R"(<figure class="flames"><svg width="100%" height="{}">)",
            (frames.back().depth + 1) * frame_height);
  for (const Frame& frame : frames) {
    const std::string& name =
        frame.depth == 0 ? explanation.name : frame.paths.front()->functions[frame.depth - 1];
    out.print(
        R"(<svg x="{:.2f}%" y="{}" width="{:.2f}%" height="{}"><title>{}&#10;{} → {} ({}; its own: {})</title>)"
        R"(<rect/><rect class="{}" fill-opacity="{:.2f}"/><text x="4" y="13">{}</text></svg>)"
        "\n",
        100 * frame.left / whole, frame.depth * frame_height, 100 * frame.width / whole,
        frame_height, frame_name(name), cost_text(metric, frame.baseline),
        cost_text(metric, frame.subject), cost_change_text(metric, frame.subject - frame.baseline),
        cost_change_text(metric, std::abs(frame.own_change) < 1e-9 * whole ? 0 : frame.own_change),
        frame.own_change > 0 ? "more" : "less", std::abs(frame.own_change) / strongest,
        frame.width < 0.02 * whole ? "" : frame_name(brief_function_name(name)));
  }
  out.write(R"(</svg><figcaption><span>Callers stand above what they call. Width is cost.</span>)"
            R"(<span>A function itself costs <b class="more">more</b> or <b class="less">less</b>)"
            " than in the baseline.</span></figcaption></figure>\n");
}

}  // namespace bench
