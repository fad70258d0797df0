#pragma once

#include <optional>
#include <span>

#include "solver/landscape/lake.h"

// A DEM shows a lake as its flat surface. These put a bed under it.

namespace spate {

/// What is known of a hidden lake: its volume, or a stage-volume table.
struct LakeCapacity {
  std::optional<double> volume;        // m³ at the site's level
  std::optional<double> depth_at_dam;  // m; default: down to the table's zero, or to the dam's lower toe
  Curve table;                         // m to m³, both rising
};

/// Digs a bed that holds the volume within 1% and drains to the dam everywhere, then surveys the lake and
/// the dams' toes again. Nothing is dug if the lake spills, or if the ground already holds that much.
/// Throws InputError if the volume cannot fit.
Lake estimate_lake(Raster<float>& bed, const LakeSite& site, const LakeCapacity& capacity,
                   std::span<Embankment> dams);

/// The same with a surveyed bed, which replaces the ground under the lake wherever it has a value.
Lake lay_surveyed_lake(Raster<float>& bed, const LakeSite& site, const Raster<float>& survey,
                       std::span<Embankment> dams);

/// Whether most of a lake lies on one flat level far above the foot of its dam.
bool seems_hidden(const Raster<float>& bed, const Lake& lake, const Embankment& dam);

}  // namespace spate
