#pragma once

#include <cstdint>

#include "solver/core/raster.h"

namespace spate {

/// Where the terrain ends: at the grid's outline, or at cells without a bed that are joined to it.
class TerrainEdge {
 public:
  explicit TerrainEdge(const Raster<float>& bed);

  bool encloses(Point point) const;
  /// Inside, and within two cells of the edge.
  bool is_near(Point point) const;
  /// The last point inside, on the way from one that is to one that is not.
  Point crossing(Point inside, Point outside) const;

 private:
  Raster<std::uint8_t> beyond_;
};

}  // namespace spate
