#pragma once

#include "solver/core/portable.h"

namespace spate {

/// About as many as a culvert's mouth has cells.
inline constexpr int gpu_crew_size = 8;

/// The threads that share one task: one on the CPU, and a few neighbouring lanes on the GPU. There a thread
/// that visited scattered cells alone would wait for each in turn.
struct Crew {
#ifdef __CUDA_ARCH__
  static constexpr int size = gpu_crew_size;
  SPATE_HD static int rank() { return static_cast<int>(threadIdx.x % size); }
  SPATE_HD static unsigned lanes() { return ((1U << size) - 1) << (threadIdx.x % 32 - rank()); }
  SPATE_HD static void meet() { __syncwarp(lanes()); }
  SPATE_HD static float total_of(float own) {
    meet();
    for (int gap = size / 2; gap > 0; gap /= 2) own += __shfl_xor_sync(lanes(), own, gap);
    return own;
  }
#else
  static constexpr int size = 1;
  SPATE_HD static int rank() { return 0; }
  SPATE_HD static void meet() {}
  SPATE_HD static float total_of(float own) { return own; }
#endif

  SPATE_HD static bool leads() { return rank() == 0; }

  /// Shares out the calls `visit(0)` to `visit(count − 1)`.
  SPATE_HD static void share(int count, auto visit) {
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
    for (int n = rank(); n < count; n += size) visit(n);
  }

  /// The same, and gives each thread the sum. All that they wrote before it, all can read after it.
  SPATE_HD static float sum(int count, auto term) {
    float own = 0;
    share(count, [&](int n) { own += term(n); });
    return total_of(own);
  }
};

}  // namespace spate
