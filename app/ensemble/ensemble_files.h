#pragma once

#include "app/ensemble/ensemble.h"
#include "app/geo/files.h"

namespace spate {

/// Writes the maps, the tables and summary.json, and commits the folder.
void write_ensemble(StagedFolder& folder, const EnsembleResults& results, const Model& model);

}  // namespace spate
