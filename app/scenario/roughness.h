#pragma once

#include <string>
#include <vector>

#include "app/geo/georeference.h"
#include "app/scenario/scenario.h"

namespace spate {

/// Sets the Manning's n of a set-up that has its bed, and returns any warnings. Throws InputError.
std::vector<std::string> set_roughness(FloodSetup& setup, const FrictionSpec& friction,
                                       const Georeference& georeference);

}  // namespace spate
