#pragma once

#include <vector>

#include "solver/core/raster.h"

namespace spate {

/// How far the cells of a lake's flat surface may differ in a DEM, in m.
inline constexpr float surface_ripple = 0.25f;

/// Orders a lake's cells from the deepest to the shallowest that they are likely to be: far from the shore
/// and near the outlet first. Each follows one of its side neighbours, so a bed that rises in this order
/// drains everywhere. Cells that are not joined to the outlet are left out.
std::vector<Cell> deepest_first(const Raster<float>& bed, const std::vector<Cell>& lake, Cell outlet);

}  // namespace spate
