#pragma once

#include "solver/core/buffer.h"
#include "solver/core/progress.h"
#include "solver/ensemble/level_pool.h"

namespace spate {

/// The peak outflow of each sample in m³/s, worked out where the samples are.
/// Throws Cancelled if `progress` asks to stop.
Buffer<float> route_breaches(const LevelPool& pool, const Buffer<BreachSample>& samples,
                             const Progress& progress = {});

}  // namespace spate
