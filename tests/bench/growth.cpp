#include "tests/bench/growth.h"

#include <algorithm>
#include <fstream>

#include "tests/bench/measure.h"

namespace {

// `rivals` are further curves: a title, and the keys that switch to it.
struct Growth {
  std::string lesson;
  std::string quantity;
  Strings keys;
  std::vector<Choice> rivals;
};

const Growth kGrowths[] = {
    {"04", "samples", {"[", "]"}, {{"b", "whole frames"}}},
    {"05", "lights", {"l"}, {}},
    {"07", "map size", {"[", "]"}, {{"b", "textbook"}, {"1", "one pass"}}},
    {"09", "ring polygons", {"r"}, {{"l", "two lights"}}},
    {"10", "triangles", {"[", "]"}, {{"bb", "tutorial"}, {"o", "shortcuts"}}},
    {"12", "polygons", {"n"}, {{"b", "all pairs"}}}};

// One panel of the plot, as commands and data for gnuplot.
std::string growthPanel(const Growth& growth) {
  const std::string lesson = lessonNamed(growth.lesson);
  std::vector<Choice> steps = choicesOf(lesson, growth.keys);
  std::vector<Choice> curves = growth.rivals;
  curves.insert(curves.begin(), {"", "default"});
  std::sort(steps.begin(), steps.end(), [](const Choice& a, const Choice& b) {
    return std::stod(a.value) < std::stod(b.value);
  });
  Strings points(curves.size());
  double peak = 0;
  for (const Choice& step : steps) {
    Strings scripts;
    for (const Choice& curve : curves) scripts.push_back(step.keys + curve.keys);
    const std::vector<FrameCost> costs = timeFrames(lesson, scripts, kUsualSize, 0.7);
    for (size_t i = 0; i < costs.size(); ++i) {
      points[i] += step.value + " " + fixed(costs[i].milliseconds, 2) + "\n";
    }
    peak = std::max(peak, costs[0].peakMegabytes);
  }
  std::string panel = "set title '" + lesson + ", up to " + fixed(peak, 0) + " MB'\nset xlabel '" +
                      growth.quantity + "'\n";
  panel += "set xtics (" + steps.front().value + ", " + steps[steps.size() / 2].value + ", " +
           steps.back().value + ")\nplot";
  for (const Choice& curve : curves) panel += " '-' title '" + curve.value + "',";
  panel += "\n";
  for (const std::string& curve : points) panel += curve + "e\n";
  return panel;
}

}  // namespace

void plotGrowth() {
  std::string commands =
      "set terminal svg size 900,560 font 'sans-serif,12' noenhanced background 'white'\n"
      "set multiplot layout 2,3\nset logscale xy\nset grid\nset key top left reverse Left samplen "
      "1.5\n"
      "set style data linespoints\nset ylabel 'ms a frame'\nset format x '%.0f'\nset rmargin 5\n"
      "set yrange [1:1000]\nset offsets graph 0.03, graph 0.03, 0, 0\nset autoscale xfix\n"
      "set linetype 1 lc '#0072b2' lw 2 pt 7 ps 0.5\nset linetype 2 lc '#d55e00' lw 2 pt 5 ps 0.5\n"
      "set linetype 3 lc '#009e73' lw 2 pt 9 ps 0.6\n";
  for (const Growth& growth : kGrowths) commands += growthPanel(growth);
  Process gnuplot({"gnuplot"});
  gnuplot.write(commands + "unset multiplot\n");
  const Outcome outcome = gnuplot.finish();
  if (outcome.status != 0) throw std::runtime_error("gnuplot failed: " + outcome.errors);
  std::ofstream(SOURCE_DIR "/lessons/growth.svg") << outcome.output;
}
