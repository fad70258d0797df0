#pragma once

#include <optional>

#include "render/scene/camera.h"
#include "render/scene/ground.h"

namespace spate {

/// The ground seen at a place in the picture; nothing for the sky or a hole. `Grid::cell_at` gives its cell.
/// With `depth`, the ray stops at that water's surface instead of the bed below it. Needs no OpenGL.
std::optional<Position> pick(const Ground& ground, const Camera& camera, ScreenPoint at, double aspect,
                             const Raster<float>* depth = nullptr);

/// Whether a hill hides a position from the camera.
bool is_hidden(const Ground& ground, const Camera& camera, const Position& position);

/// The camera, tilted up as far as it takes to keep it out of the ground.
Camera above_ground(const Ground& ground, Camera camera);

}  // namespace spate
