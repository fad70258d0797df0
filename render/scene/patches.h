#pragma once

#include <vector>

#include "render/interop/gather.h"
#include "render/scene/ground.h"
#include "render/scene/lens.h"

namespace spate {

/// From scene space to clip space, with room for the ground and for any water on it.
glm::dmat4 scene_matrix(const Ground& ground, const Lens& lens);

/// The patches in view, nearest first. Each is the coarsest whose quads look smaller than `quad_share` of the
/// picture's height, so their number follows the picture's size and not the grid's.
std::vector<Patch> visible_patches(const Ground& ground, const Lens& lens, double quad_share);

}  // namespace spate
