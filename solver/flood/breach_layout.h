#pragma once

#include <vector>

#include "solver/flood/outline.h"

namespace spate {

struct CutCell {
  Cell cell;
  float distance, final_level;  // as in `Cut`
};

/// A breach on the grid: the cells that it lowers, and the faces on the dam's line that meter its flow.
struct BreachLayout {
  std::vector<CutCell> cuts;
  std::vector<RuledFace> gates;
};

BreachLayout lay_out_breach(const Outline& outline, const Breach& breach, int number);

}  // namespace spate
