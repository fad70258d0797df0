#pragma once

/// Marks a function that is written once and compiled for both the CPU and the GPU.
#ifdef __CUDACC__
#define SPATE_HD __host__ __device__ __forceinline__
#else
#define SPATE_HD [[gnu::always_inline]] inline
#endif

namespace spate {

inline constexpr float gravity = 9.81f;    // m/s²
inline constexpr float dry_depth = 1e-4f;  // m; thinner water is kept, but does not move

}  // namespace spate
