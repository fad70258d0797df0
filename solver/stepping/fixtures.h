#pragma once

// The short lists that describe edges, breaches, sources and instruments to the stepping code.

#include <cstddef>

#include "solver/core/curve.h"
#include "solver/core/grid.h"
#include "solver/scheme/opening.h"
#include "solver/scheme/water.h"
#include "solver/stepping/atomics.h"

namespace spate {

/// A view of an array in the memory where the stepping runs.
template <class T>
struct List {
  T* items;
  int count;
  SPATE_HD T& operator[](int k) const { return items[k]; }
};

/// Part of a longer list.
struct Range {
  int first, count;
};

/// The face between a cell and its neighbour to the east (X) or north (Y).
struct Face {
  Cell low;
  Axis axis;
  SPATE_HD Cell high() const { return axis == Axis::X ? Cell{low.i + 1, low.j} : Cell{low.i, low.j + 1}; }
};

inline constexpr int no_rule = -1;

/// How a face differs from an ordinary one.
struct FaceRule {
  enum class Kind { OpenEdge, LevelEdge, Gate } kind;
  int direction;   // +1 if the way out of the domain or the lake is east or north, else −1
  float level;     // m. LevelEdge: the level held. OpenEdge: the level of a lake that lay still against it
  int breach;      // Gate: a face on a dam's line
  float from, to;  // Gate: m along the dam from the breach's centre
  int next = no_rule;  // another breach's gate on the same face
};

/// A cell with a ruled face. Kernels leave it to `special_cells.h`.
struct SpecialCell {
  Cell cell;
  int rules[4];  // west, east, south, north
};

struct SectionFace {
  Face face;
  int rule, section, direction;
};

/// A cell that a breach lowers.
struct Cut {
  std::ptrdiff_t index;
  float distance;     // m along the dam from the breach's centre to the cell's near side
  float final_level;  // m, when the whole dam goes
};

struct BreachPlan {
  double start, duration;  // s
  float trigger_level;     // m; −∞ for none
  float crest, bottom, half_width, side_slope, pipe_level;
  bool sine, piped, whole;
  std::ptrdiff_t lake;
  Range cuts;
};

/// Stored in checkpoints: a change needs a new snapshot version.
struct BreachState {
  double start = INFINITY;  // s
  double peak_discharge = 0, peak_time = 0, volume = 0;
  ExactSum flow{};  // m²/s through its gates in this step
  Opening opening{};
  int roof_fallen = 0;
  int grown = 0;
  int unused = 0;
};

/// Water poured on some cells, from a hydrograph or from a spillway's intake.
struct Source {
  Range outlet, intake;  // of `Domain::source_cells`; an inflow has no intake
  Range curve;           // of `Domain::curves`
};

}  // namespace spate
