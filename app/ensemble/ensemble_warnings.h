#pragma once

#include <string>
#include <vector>

#include "app/ensemble/ensemble.h"

namespace spate {

/// What a reader of the maps should know, such as failed members or a run too short for the slow breaches.
std::vector<std::string> ensemble_warnings(const EnsembleResults& results, const UncertainFlood& flood);

}  // namespace spate
