#pragma once

#include "solver/landscape/embankment.h"

namespace spate {

/// What is left when a whole embankment fails. Each cell from toe to toe sinks to the ground that it was
/// built on, and at least to the higher toe beside it, but not below `floor`. Only cells that sink are
/// listed.
std::vector<BedLevel> ground_without(const Embankment& embankment, const Raster<float>& bed, double floor);

}  // namespace spate
