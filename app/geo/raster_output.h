#pragma once

#include <filesystem>
#include <string>

#include "app/geo/georeference.h"
#include "solver/core/raster.h"

namespace spate {

struct BandLabel {
  std::string description;
  std::string unit;
  bool classes = false;  // whole numbers from 0 to 254, stored as bytes
};

/// Writes a cloud-optimised GeoTIFF. Different files may be written from several threads at once.
void write_map(const std::filesystem::path& file, const Raster<float>& map, const Georeference& georeference,
               const BandLabel& label);

}  // namespace spate
