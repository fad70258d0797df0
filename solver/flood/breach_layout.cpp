#include "solver/flood/breach_layout.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "solver/flood/crossings.h"

namespace spate {
namespace {

using CellSet = std::set<std::pair<int, int>>;

/// The cut reaches this many cells beyond the true opening, so that even an oblique one is joined through
/// cell sides and loses little head. The gates keep its flow to that of the true opening.
constexpr double cut_margin = 1;

std::vector<CutCell> cut_trapezoid(const Outline& outline, const Breach& breach) {
  const Grid& grid = outline.grid();
  const double margin = cut_margin * grid.cell_size;
  const double half_top =
      breach.bottom_width / 2 + breach.side_slope * (breach.crest_level - breach.bottom_level);
  const double reach = half_top + std::max(breach.lake_reach, breach.land_reach) + 2 * margin;
  const double dam_length = length(breach.line);
  const Point centre = point_at(breach.line, {breach.station, 0});
  const auto bound = [&](double metres, int cells) {
    return static_cast<int>(std::clamp(metres / grid.cell_size, 0.0, cells - 1.0));
  };

  std::vector<CutCell> cuts;
  for (int j = bound(centre.y - reach, grid.ny); j <= bound(centre.y + reach, grid.ny); ++j) {
    for (int i = bound(centre.x - reach, grid.nx); i <= bound(centre.x + reach, grid.nx); ++i) {
      if (!outline.contains({i, j})) continue;
      const auto [station, offset] = locate(breach.line, grid.centre({i, j}));
      const double distance = std::max(std::abs(station - breach.station) - margin, 0.0);
      if (distance <= half_top && station >= 0 && station <= dam_length &&
          offset >= -breach.lake_reach - margin && offset <= breach.land_reach + margin) {
        cuts.push_back({{i, j}, static_cast<float>(distance), 0});
      }
    }
  }
  return cuts;
}

std::vector<CutCell> cut_whole_dam(const Outline& outline, const Breach& breach) {
  std::vector<CutCell> cuts;
  for (const BedLevel& end : breach.removal) {
    if (outline.contains(end.cell)) cuts.push_back({end.cell, 0, end.level});
  }
  return cuts;
}

/// The line run on past both ends, so that no water slips round the last gate.
Polyline extended(const Polyline& line, double by) {
  Polyline longer = line;
  longer.insert(longer.begin(), point_at(line, {-by, 0}));
  longer.push_back(point_at(line, {length(line) + by, 0}));
  return longer;
}

FaceRule gate_rule(const Grid& grid, const Breach& breach, int number, const Crossing& crossing) {
  const Point middle = 0.5 * (grid.centre(crossing.face.low) + grid.centre(crossing.face.high()));
  const Point half = 0.5 * grid.cell_size * (crossing.face.axis == Axis::X ? Point{0, 1} : Point{1, 0});
  const auto along = [&](Point end) {
    return static_cast<float>(locate(breach.line, end).station - breach.station);
  };
  const float one = along(middle - half);
  const float other = along(middle + half);
  return {FaceRule::Kind::Gate, crossing.direction, 0, number, std::min(one, other), std::max(one, other)};
}

}  // namespace

BreachLayout lay_out_breach(const Outline& outline, const Breach& breach, int number) {
  const Grid& grid = outline.grid();
  BreachLayout layout{breach.removal.empty() ? cut_trapezoid(outline, breach)
                                             : cut_whole_dam(outline, breach)};
  CellSet cut;
  for (const CutCell& each : layout.cuts) cut.emplace(each.cell.i, each.cell.j);
  CellSet crest;
  for (const Cell cell : cells_along(grid, extended(breach.line, 2 * grid.cell_size)))
    crest.emplace(cell.i, cell.j);

  // Gates stand on the lake's side of the crest cells. There they feel the lake's whole head, which a step up
  // on to the breach's floor would cost.
  for (const auto& [i, j] : crest) {
    for (const Cell lakeward : side_neighbours({i, j})) {
      const bool on_lake_side =
          !crest.contains({lakeward.i, lakeward.j}) && locate(breach.line, grid.centre(lakeward)).offset < 0;
      const bool touches_cut =
          !breach.removal.empty() || cut.contains({i, j}) || cut.contains({lakeward.i, lakeward.j});
      if (!on_lake_side || !touches_cut || !outline.contains({i, j}) || !outline.contains(lakeward)) continue;
      const Crossing crossing = crossing_from(lakeward, {i, j});
      layout.gates.push_back({crossing.face, gate_rule(grid, breach, number, crossing)});
    }
  }
  return layout;
}

}  // namespace spate
