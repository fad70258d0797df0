#pragma once

#include <vector>

#include "render/scene/colour_scale.h"
#include "solver/core/grid.h"

namespace spate {

// Widths and sizes are in pixels at 100% screen scale.

struct GroundLine {
  Polyline line;
  Colour colour;
  float width = 3;
};

struct GroundDot {
  Point at;
  Colour colour;
  float size = 10;
};

struct GroundCells {
  std::vector<Cell> cells;
  Colour colour;
};

/// Things drawn on the ground. Where hills or water hide them they show faintly.
struct Marks {
  std::vector<GroundLine> lines;
  std::vector<GroundDot> dots;
  std::vector<GroundCells> cells;
  std::vector<Cell> earthworks;  // dams and levees, which look like bare stone and not like land
};

}  // namespace spate
