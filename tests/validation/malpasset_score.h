#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/geo/georeference.h"
#include "solver/core/raster.h"

namespace spate::test {

struct Comparison {
  std::string name;
  double observed = 0;
  double simulated = 0;
};

double rms_error(const std::vector<Comparison>& comparisons);

struct MalpassetScore {
  std::vector<Comparison> police_levels;   // m
  std::vector<Comparison> gauge_levels;    // m, of the physical model
  std::vector<Comparison> gauge_arrivals;  // s
  std::vector<Comparison> travel_times;    // s from transformer A to B and to C
};

/// Compares two maps with the observations in `folder`, reading the nearest cell that has a value.
MalpassetScore score_malpasset(const Raster<float>& max_level, const Raster<float>& arrival,
                               const Georeference& georeference, const std::filesystem::path& folder);

}  // namespace spate::test
