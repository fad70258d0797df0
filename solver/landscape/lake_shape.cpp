#include "solver/landscape/lake_shape.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <numeric>
#include <queue>

#include "solver/landscape/median.h"

namespace spate {
namespace {

/// The distance from each lake cell to the shore, in cells, by a sweep each way; 0 on land.
Raster<float> shore_distances(const Grid& grid, const std::vector<Cell>& lake) {
  Raster<float> distances(grid);
  for (const Cell cell : lake) distances[cell] = std::numeric_limits<float>::max();
  const auto sweep = [&](Cell c, int way) {
    if (distances[c] == 0) return;
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{-1, 1}}) {
      const Cell from{c.i - way * step.i, c.j - way * step.j};
      const float length = step.i != 0 && step.j != 0 ? std::numbers::sqrt2_v<float> : 1;
      distances[c] = std::min(distances[c], (grid.contains(from) ? distances[from] : 0) + length);
    }
  };
  for (std::size_t k = 0; k < distances.size(); ++k) sweep(distances.cell(k), 1);
  for (std::size_t k = distances.size(); k-- > 0;) sweep(distances.cell(k), -1);
  return distances;
}

/// One cell of the tree of drowned streams that leads to the outlet.
struct StreamCell {
  Cell cell;
  std::size_t downstream = 0;  // its place in the tree
  double cost = 0;             // of the way to the outlet
  bool operator<(const StreamCell& other) const { return cost > other.cost; }
};

/// Cheapest ways that keep to the middle of the lake, with each cell after the one downstream of it.
std::vector<StreamCell> stream_tree(Raster<float> shore, Cell outlet, double usual_shore) {
  std::vector<StreamCell> tree;
  std::priority_queue<StreamCell> front;
  front.push({outlet});
  shore[outlet] = 0;
  while (!front.empty()) {
    tree.push_back(front.top());
    front.pop();
    for (const Cell next : side_neighbours(tree.back().cell)) {
      if (!shore.grid().contains(next) || shore[next] == 0) continue;
      front.push({next, tree.size() - 1, tree.back().cost + 1 + usual_shore / shore[next]});
      shore[next] = 0;
    }
  }
  return tree;
}

float median_ground(const Raster<float>& bed, const std::vector<Cell>& cells) {
  std::vector<float> ground(cells.size());
  std::ranges::transform(cells, ground.begin(), [&](Cell cell) { return bed[cell]; });
  return median(std::move(ground));
}

}  // namespace

std::vector<Cell> deepest_first(const Raster<float>& bed, const std::vector<Cell>& lake, Cell outlet) {
  const Raster<float> shore = shore_distances(bed.grid(), lake);
  double widest = 0;
  double usual_shore = 0;
  for (const Cell cell : lake) {
    widest = std::max<double>(widest, shore[cell]);
    usual_shore += shore[cell] / static_cast<double>(lake.size());
  }
  const std::vector<StreamCell> tree = stream_tree(shore, outlet, usual_shore);
  const double usual_cost = 1 + tree[tree.size() / 2].cost;
  const float surface = median_ground(bed, lake);

  std::vector<double> depth(tree.size(), std::numeric_limits<double>::lowest());  // only its order matters
  for (std::size_t k = tree.size(); k-- > 0;) {
    const Cell cell = tree[k].cell;
    // The dam is no shore: the lake is deepest against it.
    const double out =
        std::max<double>(shore[cell], widest - std::hypot(cell.i - outlet.i, cell.j - outlet.j));
    const double bank =
        std::max(0.0f, bed[cell] - surface - surface_ripple);  // real ground, which comes last
    const double own = bank > 0 ? -bank : out / (out + usual_shore) / (1 + tree[k].cost / usual_cost);
    depth[k] = std::max(depth[k], own);
    depth[tree[k].downstream] = std::max(depth[tree[k].downstream], depth[k]);
  }

  std::vector<std::size_t> order(tree.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t k) { return depth[k]; });
  std::vector<Cell> cells;
  cells.reserve(order.size());
  for (const std::size_t k : order) cells.push_back(tree[k].cell);
  return cells;
}

}  // namespace spate
