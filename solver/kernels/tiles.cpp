#include "solver/kernels/tiles.h"

namespace spate {

TileMap::TileMap(const Assignment& assignment, Memory memory, int columns, int rows, bool may_sleep)
    : tiles_{(assignment.domain.nx + columns - 1) / columns, (assignment.domain.ny + rows - 1) / rows, rows,
             nullptr, nullptr} {
  if (!may_sleep) return;
  const auto plane = static_cast<std::size_t>(tiles_.plane_size());
  std::vector<int> has_spring(plane);
  for (const Cell spring : assignment.springs)
    has_spring[tiles_.index(spring.i / columns, spring.j / rows)] = 1;
  has_spring_ = Buffer<int>(memory, has_spring);
  woken_for_ = Buffer<int>(memory, std::vector<int>(2 * plane, assignment.step_number));
  tiles_.has_spring = has_spring_.data();
  tiles_.woken_for = woken_for_.data();
}

}  // namespace spate
