#include "solver/core/grid.h"

#include <algorithm>

namespace spate {
namespace {

Cell nearest_cell(const Grid& grid, Point point) {
  return {static_cast<int>(std::clamp(point.x / grid.cell_size, 0.0, grid.nx - 1.0)),
          static_cast<int>(std::clamp(point.y / grid.cell_size, 0.0, grid.ny - 1.0))};
}

/// How far outside the outline a point may lie after rounding in a change of coordinates, in m.
double outline_slack(const Grid& grid) { return 1e-6 * grid.cell_size; }

/// Cuts a segment down to its part over the grid (Liang and Barsky 1984). False if none is.
bool clip_to_grid(const Grid& grid, Point& from, Point& to) {
  const Point run = to - from;
  double enter = 0;
  double leave = 1;
  const auto keep = [&](double start, double change, double extent) {
    const double low = -outline_slack(grid) - start;
    const double high = extent + outline_slack(grid) - start;
    if (change == 0) return low <= 0 && high >= 0;
    enter = std::max(enter, std::min(low / change, high / change));
    leave = std::min(leave, std::max(low / change, high / change));
    return enter <= leave;
  };
  if (!keep(from.x, run.x, grid.width()) || !keep(from.y, run.y, grid.height())) return false;
  if (leave < 1) to = from + leave * run;
  from = from + enter * run;
  return true;
}

}  // namespace

std::optional<Cell> Grid::cell_at(Point point) const {
  const double slack = outline_slack(*this);
  if (point.x >= -slack && point.x <= width() + slack && point.y >= -slack && point.y <= height() + slack) {
    return nearest_cell(*this, point);
  }
  return std::nullopt;
}

std::vector<Cell> cells_along(const Grid& grid, const Polyline& line) {
  std::vector<Cell> cells;
  for (std::size_t k = 1; k < line.size(); ++k) {
    Point from = line[k - 1];
    Point to = line[k];
    if (!clip_to_grid(grid, from, to)) continue;
    Cell cell = nearest_cell(grid, from);
    const Cell last = nearest_cell(grid, to);
    const Cell step{last.i > cell.i ? 1 : -1, last.j > cell.j ? 1 : -1};
    if (cells.empty() || cells.back() != cell) cells.push_back(cell);
    while (cell != last) {
      // The line leaves by the side on which it passes the corner ahead.
      const Point corner = grid.centre(cell) + 0.5 * grid.cell_size * Point{1.0 * step.i, 1.0 * step.j};
      const bool sideways = cross(to - from, corner - from) * step.i * step.j > 0;
      if (cell.j == last.j || (cell.i != last.i && sideways)) {
        cell.i += step.i;
      } else {
        cell.j += step.j;
      }
      cells.push_back(cell);
    }
  }
  return cells;
}

}  // namespace spate
