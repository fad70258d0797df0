#pragma once

// The CUDA halves of sampling and routing. Builds without CUDA never call them.

#include "solver/core/buffer.h"
#include "solver/ensemble/draw.h"
#include "solver/ensemble/level_pool.h"

namespace spate {

/// Puts the round's possible breaches at the start of `accepted`, in order, and returns how many.
std::size_t draw_round_on_gpu(const BreachSpace& space, DrawRound round, int block_size,
                              Buffer<BreachSample>& accepted);

void route_on_gpu(const LevelPool& pool, const BreachSample* samples, std::size_t count, float* peaks);

}  // namespace spate
