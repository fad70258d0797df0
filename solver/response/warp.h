#pragma once

// For .cu files only.

namespace spate {

inline constexpr unsigned lanes_a_warp = 32;
inline constexpr unsigned every_lane = 0xffffffff;

__device__ inline unsigned this_lane() { return threadIdx.x % lanes_a_warp; }

}  // namespace spate
