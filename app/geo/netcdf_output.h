#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/geo/georeference.h"
#include "solver/core/raster.h"

namespace spate {

struct SeriesVariable {
  std::string name;
  std::string long_name;
  std::string unit;
};

/// Maps that change with time.
struct MapSeries {
  std::string title;
  Grid grid;
  std::vector<double> times;  // s, rising
  std::vector<SeriesVariable> variables;
  std::function<std::vector<Raster<float>>(std::size_t frame)> maps_at;  // one for each variable
};

/// Writes NetCDF by the CF conventions, in the form that QGIS animates. It holds one frame in memory.
void write_netcdf(const std::filesystem::path& file, const MapSeries& series,
                  const Georeference& georeference);

}  // namespace spate
