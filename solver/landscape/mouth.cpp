#include "solver/landscape/mouth.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace spate {

Mouth place_mouth(const Raster<float>& bed, int pixels_per_cell, Point end, Point other_end, double width) {
  const Grid& grid = bed.grid();
  const double cell_size = grid.cell_size * pixels_per_cell;
  const Point out = (1 / distance(end, other_end)) * (end - other_end);
  // Half an ellipse, whose rim is long enough to bring the structure's flow with little drawdown.
  const double reach = std::max(1.5 * cell_size, width / 2);
  const double half_width = std::max(1.5 * cell_size, width);
  const auto is_within = [&](Cell pixel, double margin) {
    const Point from_end = grid.centre(pixel) - end;
    return dot(from_end, out) > -0.25 * grid.cell_size &&
           std::hypot(dot(from_end, out) / (reach + margin), cross(from_end, out) / (half_width + margin)) <=
               1;
  };
  const Cell start = *grid.cell_at(end);
  const double highest =
      bed[start] + std::clamp(width / 2, 0.5, 1.5);  // m; higher ground may be another bank

  // Of equally low pixels, that which lies straightest ahead.
  const auto rank = [&](Cell pixel) {
    return bed[pixel] + 0.01 * std::abs(cross(grid.centre(pixel) - end, out));
  };
  std::map<std::pair<int, int>, Cell> lowest;  // in each of the solver's cells
  std::vector<Cell> beyond;
  std::unordered_set<std::size_t> seen{bed.index(start)};
  for (std::vector<Cell> waiting{start}; !waiting.empty();) {
    const Cell pixel = waiting.back();
    waiting.pop_back();
    if (pixel == start || is_within(pixel, 0)) {
      Cell& best =
          lowest.try_emplace({pixel.j / pixels_per_cell, pixel.i / pixels_per_cell}, pixel).first->second;
      if (rank(pixel) < rank(best)) best = pixel;
    } else if (!is_within(pixel, cell_size)) {
      beyond.push_back(pixel);
    }
    for (int n = 0; n < 9; ++n) {
      const Cell next{pixel.i + n % 3 - 1, pixel.j + n / 3 - 1};
      if (!grid.contains(next) || !(bed[next] <= highest) || !is_within(next, 2 * cell_size)) continue;
      // An embankment's crest is joined by its sides, so a diagonal step cannot cross it.
      if (seen.insert(bed.index(next)).second) waiting.push_back(next);
    }
  }

  // A step waits for the longest mouth, so on small cells only some take part.
  Mouth mouth;
  std::vector<Cell> all;
  all.reserve(lowest.size());
  for (const auto& [cell, pixel] : lowest) all.push_back(pixel);
  const Cell deepest = std::ranges::min(all, {}, rank);
  const double kept = std::min(1.0, std::max(12.0, 3 * width / cell_size) / static_cast<double>(all.size()));
  mouth.cells = {deepest};
  double due = 0;
  for (const Cell pixel : all) {
    due += kept;
    if (due < 1) continue;
    due -= 1;
    if (pixel != deepest) mouth.cells.push_back(pixel);
  }
  mouth.gauge = beyond.empty() ? deepest : std::ranges::min(beyond, {}, rank);
  return mouth;
}

Point foot_beyond(const Raster<float>& bed, int pixels_per_cell, Point end, Point other_end) {
  constexpr double gentlest_bank = 0.1;
  constexpr double least_drop = 0.2;  // m; more than noise
  const Grid& grid = bed.grid();
  const Point out = (1 / distance(end, other_end)) * (end - other_end);
  Point foot = end;
  double lowest = bed[*grid.cell_at(end)] - least_drop;
  for (int step = 1; step <= std::max(4, 2 * pixels_per_cell); ++step) {
    const double far = step * grid.cell_size / 2;
    const std::optional<Cell> pixel = grid.cell_at(end + far * out);
    const double slope = std::min(gentlest_bank, 1 / (4 * grid.cell_size));  // wide pixels blur a bank
    if (!pixel || !(bed[*pixel] + slope * far < lowest)) continue;
    lowest = bed[*pixel] + slope * far;
    foot = end + far * out;
  }
  return foot;
}

double opening_under(const Raster<float>& bed, const Polyline& line, double level) {
  const int parts = static_cast<int>(std::clamp(8 * length(line) / bed.grid().cell_size, 64.0, 1e6));
  const double stride = length(line) / parts;
  double area = 0;
  for (int part = 0; part < parts; ++part) {
    const std::optional<Cell> pixel = bed.grid().cell_at(point_at(line, {(part + 0.5) * stride, 0}));
    if (pixel && bed[*pixel] < level) area += stride * (level - bed[*pixel]);
  }
  return area;
}

Polyline line_through(const Embankment& embankment, Point at) {
  const double station = std::clamp(locate(embankment.line, at).station, 0.0, length(embankment.line));
  const CrossSection& section = embankment.deepest_near(station, 0);
  const auto toe = [&](const Toe& side, double sign) {
    return point_at(embankment.line, {station, sign * side.reach});
  };
  return {toe(section.left, -1), toe(section.right, 1)};
}

}  // namespace spate
