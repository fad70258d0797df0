#pragma once

#include <string>
#include <string_view>

#include "app/geo/georeference.h"
#include "solver/core/curve.h"

namespace spate {

/// Depth in m to the share of a home's value that is lost (Huizinga et al. 2017, JRC).
struct DamageCurve {
  std::string region;
  Curve loss;

  double share_lost(double depth) const { return interpolate(loss, depth); }
};

/// `region` is africa, asia, europe, north-america, oceania or south-america. If it is empty, the curve is
/// that of the continent where the grid lies, or Europe's for a grid with no CRS.
DamageCurve choose_damage_curve(std::string_view region, const Georeference& georeference);

}  // namespace spate
