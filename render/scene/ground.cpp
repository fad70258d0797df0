#include "render/scene/ground.h"

#include <algorithm>

namespace spate {

void widen(std::optional<CellBlock>& block, Cell cell) {
  if (!block) block = {cell, cell};
  block->first = {std::min(block->first.i, cell.i), std::min(block->first.j, cell.j)};
  block->last = {std::max(block->last.i, cell.i), std::max(block->last.j, cell.j)};
}

Ground::Ground(Raster<float> bed) : bed_(std::move(bed)) {
  float lowest = INFINITY;
  float highest = -INFINITY;
  for (const float level : bed_.values()) {
    if (level < lowest) lowest = level;
    if (level > highest) highest = level;
  }
  if (lowest > highest) return;
  lowest_ = lowest;
  highest_ = highest;
}

float Ground::base() const {
  return lowest_ - static_cast<float>(0.004 * std::max(grid().width(), grid().height()));
}

double Ground::level_at(Point point) const {
  if (empty()) return 0;
  const Grid& cells = grid();
  const double x = std::clamp(point.x / cells.cell_size - 0.5, 0.0, cells.nx - 1.0);
  const double y = std::clamp(point.y / cells.cell_size - 0.5, 0.0, cells.ny - 1.0);
  double sum = 0;
  double weights = 0;
  for (int j = static_cast<int>(y); j <= std::ceil(y); ++j) {
    for (int i = static_cast<int>(x); i <= std::ceil(x); ++i) {
      if (std::isnan(bed_(i, j))) continue;
      const double weight = (1 - std::abs(x - i)) * (1 - std::abs(y - j));
      sum += weight * bed_(i, j);
      weights += weight;
    }
  }
  return weights > 0 ? sum / weights : base();
}

std::optional<CellBlock> Ground::move_bed(const std::vector<BedLevel>& moved) {
  if (moved == moved_) return std::nullopt;
  std::optional<CellBlock> changed;
  for (const BedLevel& old : unmoved_) {
    bed_[old.cell] = old.level;
    widen(changed, old.cell);
  }
  moved_ = moved;
  unmoved_.clear();
  for (const BedLevel& next : moved) unmoved_.push_back({next.cell, bed_[next.cell]});
  for (const BedLevel& next : moved) {
    bed_[next.cell] = next.level;
    lowest_ = std::min(lowest_, next.level);
    highest_ = std::max(highest_, next.level);
    widen(changed, next.cell);
  }
  return changed;
}

}  // namespace spate
