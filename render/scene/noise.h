#pragma once

#include <vector>

#include "render/scene/colour_scale.h"

namespace spate {

inline constexpr int noise_side = 256;

/// A square that tiles, for foam, ripples, clouds and the grain of the land. Red holds broad blotches, alpha
/// holds fine ones, and green and blue hold the slope of the fine ones.
std::vector<Colour> make_noise();

}  // namespace spate
