#include "solver/flood/outline.h"

#include <algorithm>
#include <cmath>

#include "solver/flood/crossings.h"
#include "solver/flood/field.h"
#include "solver/stepping/domain.h"

namespace spate {
namespace {

const Edge& nearest_edge(const Edges& edges, const Grid& grid, Cell cell) {
  const int gaps[] = {cell.i, grid.nx - 1 - cell.i, cell.j, grid.ny - 1 - cell.j};
  const Edge* sides[] = {&edges.west, &edges.east, &edges.south, &edges.north};
  return *sides[std::ranges::min_element(gaps) - gaps];
}

/// The level of still water that lies against the edge at the start, or −∞ if there is none.
float standing_level(const FloodSetup& setup, Cell cell, Cell behind) {
  if (setup.depth.empty() || !(setup.depth[cell] > dry_depth)) return -INFINITY;
  const float level = setup.bed[cell] + setup.depth[cell];
  if (!setup.grid().contains(behind) || !(setup.depth[behind] > dry_depth)) return level;
  constexpr float level_tolerance = 1e-3f;  // m
  const float fall = setup.bed[behind] - setup.bed[cell];
  const float surface_fall = fall + (setup.depth[behind] - setup.depth[cell]);
  return fall > 0 && surface_fall > std::min(0.5f * fall, level_tolerance) ? -INFINITY : level;
}

}  // namespace

Outline::Outline(const FloodSetup& setup) : inside_(setup.grid()) {
  const FieldLayout layout(grid());
  const int bands = (grid().ny + swept_rows - 1) / swept_rows;
  inside_bits_.resize(bands * layout.pitch);
  std::int64_t cells = 0;
#pragma omp parallel for reduction(+ : cells) if (inside_.size() > 100'000)
  for (int band = 0; band < bands; ++band) {
    for (int j = band * swept_rows; j < std::min((band + 1) * swept_rows, grid().ny); ++j) {
      for (int i = 0; i < grid().nx; ++i) {
        if (std::isnan(setup.bed(i, j))) continue;
        inside_(i, j) = 1;
        inside_bits_[layout.index({i, band})] |= 1U << j % swept_rows;
        ++cells;
      }
    }
  }
  area_ = static_cast<double>(cells) * grid().cell_area();
  if (setup.edges != Edges::all({EdgeKind::Wall})) find_edge_faces(setup);
}

/// Spreads inwards from the ring of cells round the grid, through cells that have no bed.
void Outline::find_edge_faces(const FloodSetup& setup) {
  std::vector<Cell> frontier;
  for (int i = 0; i < grid().nx; ++i) frontier.insert(frontier.end(), {{i, -1}, {i, grid().ny}});
  for (int j = 0; j < grid().ny; ++j) frontier.insert(frontier.end(), {{-1, j}, {grid().nx, j}});
  std::vector<bool> reached(inside_.size());
  while (!frontier.empty()) {
    const Cell beyond = frontier.back();
    frontier.pop_back();
    for (const Cell cell : side_neighbours(beyond)) {
      if (contains(cell)) {
        add_edge_face(setup, cell, beyond);
      } else if (grid().contains(cell) && !reached[inside_.index(cell)]) {
        reached[inside_.index(cell)] = true;
        frontier.push_back(cell);
      }
    }
  }
}

void Outline::add_edge_face(const FloodSetup& setup, Cell cell, Cell beyond) {
  const Edge& edge = nearest_edge(setup.edges, grid(), beyond);
  if (edge.kind == EdgeKind::Wall) return;
  const auto [face, direction] = crossing_from(cell, beyond);
  if (edge.kind == EdgeKind::Level) {
    const auto level = static_cast<float>(edge.level);
    edge_faces_.push_back({face, {FaceRule::Kind::LevelEdge, direction, level}});
    deepest_held_ = std::max(deepest_held_, level - setup.bed[cell]);
  } else {
    const Cell behind{2 * cell.i - beyond.i, 2 * cell.j - beyond.j};
    edge_faces_.push_back({face, {FaceRule::Kind::OpenEdge, direction, standing_level(setup, cell, behind)}});
  }
}

}  // namespace spate
