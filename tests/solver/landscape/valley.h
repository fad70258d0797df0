#pragma once

#include "solver/landscape/embankment.h"

namespace spate::test {

/// A valley 2 km long and 600 m wide that falls 1 in 100 to the east. Its floor is 100 m wide, and lies at
/// 10 m under the dam's line; its sides rise 1 in 4.
inline double valley_ground(Point p) { return 20 - p.x / 100 + std::max(0.0, std::abs(p.y - 300) - 50) / 4; }

inline Raster<float> valley_bed(double cell_size = 10) {
  return sample({static_cast<int>(2000 / cell_size), static_cast<int>(600 / cell_size), cell_size},
                valley_ground);
}

/// Drawn northwards, so that the lake is on its left.
inline EmbankmentPlan valley_dam() {
  return {.name = "Dam", .line = {{1005, 100}, {1005, 500}}, .crest = 30};
}

/// The same valley as a DEM shows it: the dam with its slopes, and the lake as a flat surface at 27 m.
inline Raster<float> valley_from_space() {
  return sample({200, 60, 10}, [](Point p) {
    const double ground =
        std::max(valley_ground(p) + std::max(0.0, 100 - p.x), 30 - std::abs(p.x - 1005) / 3);
    return p.x < 1005 ? std::max(ground, 27.0) : ground;
  });
}

}  // namespace spate::test
