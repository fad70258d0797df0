#pragma once

#include "solver/scheme/passing.h"
#include "solver/state/domain.h"

namespace spate {

/// The cells in which the water below a breach is read.
struct Tailwater {
  enum class Search { Due, Found, NoGround };
  Search search = Search::Due;
  Cell toe, plain;  // just clear of the jet, and twice as far out
};

/// Straight out from a dam there is often a hillside. So the way to the tailwater keeps to the lowest ground
/// on ever wider arcs round the breach. Lengths are in cells.
struct WayToTailwater {
  float x, y;         // the breach's centre
  float heading;      // radians from east, away from the lake
  float foot, reach;  // out to the dam's foot, and to `Tailwater::toe`
  float floor;        // m; no ground counts as lower than this, so that over a plain the way is straight
  float divide;       // m; a taller ridge may have other water behind it

  SPATE_HD Tailwater follow(const Domain& d) const {
    constexpr int arcs = 8;  // to the toe, and as many again beyond
    Tailwater found{Tailwater::Search::NoGround};
    int turn = 0;
    for (int arc = 1; arc <= 2 * arcs; ++arc) {
      const float share = static_cast<float>(arc) / arcs;
      const float radius = arc <= arcs ? blend(foot + 1, reach, share) : share * reach;
      turn = lowest_turn(d, radius, turn);
      if (height_at(d, radius, turn) >= wall_bed) break;
      found.plain = cell_at(radius, turn);
      if (arc == arcs) found = {Tailwater::Search::Found, found.plain, found.plain};
    }
    return found;
  }

 private:
  static constexpr float turn_angle = 0.08f;  // radians

  SPATE_HD Cell cell_at(float radius, int turn) const {
    const float angle = heading + turn_angle * static_cast<float>(turn);
    return {static_cast<int>(floorf(x + radius * cosf(angle))),
            static_cast<int>(floorf(y + radius * sinf(angle)))};
  }

  /// At least `wall_bed` where there is no ground. A place to one side counts as a little higher.
  SPATE_HD float height_at(const Domain& d, float radius, int turn) const {
    constexpr float straying = 0.01f;  // m for each metre
    const Cell cell = cell_at(radius, turn);
    if (cell.i < 0 || cell.j < 0 || cell.i >= d.nx || cell.j >= d.ny) return wall_bed;
    const float aside =
        fabsf(turn_angle * static_cast<float>(turn)) * radius * static_cast<float>(d.cell_size);
    return larger(d.bed[d.index(cell)], floor) + straying * aside;
  }

  /// Of the places on an arc that lie beyond the dam's foot, and that no divide parts from `from`.
  SPATE_HD int lowest_turn(const Domain& d, float radius, int from) const {
    const auto widest = static_cast<int>(acosf((foot + 0.5f) / radius) / turn_angle);
    const float own = height_at(d, radius, from);
    float lowest = own;
    int best = from;
    for (int side = -1; side <= 1; side += 2) {
      for (int turn = from + side; side * turn <= widest; turn += side) {
        const float height = height_at(d, radius, turn);
        if (height > own + divide) break;
        if (height >= lowest) continue;
        lowest = height;
        best = turn;
      }
    }
    return best;
  }
};

}  // namespace spate
