#pragma once

#include "app/geo/terrain.h"
#include "app/geo/tiles.h"

namespace spate {

/// Gives every tile a transform, and the CRS that the request states or implies.
/// Throws InputError where only the user can know them.
void locate_tiles(std::vector<Tile>& tiles, const TerrainRequest& request, Terrain& terrain);

/// Chooses the solver's grid over located tiles, and sets the terrain's georeference.
Grid plan_grid(const std::vector<Tile>& tiles, const TerrainRequest& request, Terrain& terrain);

}  // namespace spate
