#pragma once

#include <vector>

#include "solver/core/grid.h"
#include "solver/stepping/fixtures.h"

namespace spate {

struct Crossing {
  Face face;
  int direction;  // +1 if flow to the east or north passes to the line's right, else −1
};

/// The faces whose two cell centres lie on opposite sides of a line, those on the grid's border included.
/// They form an unbroken staircase, so their fluxes add up to the flow across the line.
std::vector<Crossing> faces_crossed(const Grid& grid, const Polyline& line);

}  // namespace spate
