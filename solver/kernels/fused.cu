// `fused` and `sparse`. They launch the very same code, and differ only in whether a tile may sleep.

#include "solver/kernels/gpu_kernel.h"
#include "solver/kernels/marching.cuh"

namespace spate {
namespace {

constexpr int largest_block = 128;

/// A warp a tile, with the warps of a block side by side.
template <int Order, int Cells, bool KeepMaxima, int RegisterCap>
__global__ void __launch_bounds__(largest_block, blocks_for_cap(largest_block, RegisterCap))
    march_tiles(const __grid_constant__ Domain d, const Tiles tiles) {
  const int blocks_across = (tiles.across + static_cast<int>(blockDim.y) - 1) / static_cast<int>(blockDim.y);
  const int y = static_cast<int>(blockIdx.x) / blocks_across;
  const auto x = static_cast<int>((blockIdx.x - y * blocks_across) * blockDim.y + threadIdx.y);
  const Step step = d.control->step;
  if (step.active == 0 || x >= tiles.across) return;
  const bool may_sleep = tiles.woken_for != nullptr;
  const bool gains_water = may_sleep && tiles.gains_water(x, y, step);
  if (may_sleep && !(tiles.is_woken(x, y, step.number) | gains_water)) return;

  MarchingWarp<Order, Cells, KeepMaxima> warp(d, step, x, y * tiles.rows);
  warp.march(min(tiles.rows, d.ny - y * tiles.rows));

  const float fastest = warp.fastest();
  if (may_sleep) {
    const Wetness wetness = gains_water ? Wetness{true, true, true, true, true} : warp.wetness(tiles.rows);
    if (threadIdx.x < 9) tiles.wake_around(x, y, static_cast<int>(threadIdx.x), wetness, step.number);
  }
  if (threadIdx.x == 0) d.tallies->fastest.offer(fastest);
}

struct Variant {
  void (*function)(Domain, Tiles);
  int columns;
};

template <int Order, int Cells, bool KeepMaxima>
Variant variant_with_cap(int register_cap) {
  constexpr int columns = StripShape<Order, Cells>::columns;
  if (register_cap == 64 && Cells < 4)
    return {march_tiles<Order, Cells, KeepMaxima, (Cells < 4 ? 64 : 128)>, columns};
  if (register_cap == 96) return {march_tiles<Order, Cells, KeepMaxima, 96>, columns};
  if (register_cap == 168 && Cells > 1)
    return {march_tiles<Order, Cells, KeepMaxima, (Cells > 1 ? 168 : 128)>, columns};
  return {march_tiles<Order, Cells, KeepMaxima, 128>, columns};
}

template <int Order, bool KeepMaxima>
Variant variant_for(const Tuning& tuning) {
  const int cells = chosen_or(tuning.unroll, 2);
  const int cap = chosen_or(tuning.register_cap, 128);
  if (cells == 1) return variant_with_cap<Order, 1, KeepMaxima>(cap);
  if (cells == 2) return variant_with_cap<Order, 2, KeepMaxima>(cap);
  return variant_with_cap<Order, 4, KeepMaxima>(cap);
}

Variant choose_variant(const Assignment& assignment) {
  const Tuning& tuning = assignment.tuning;
  const bool maxima = assignment.domain.maxima.peaks != nullptr;
  if (assignment.domain.order == 1)
    return maxima ? variant_for<1, true>(tuning) : variant_for<1, false>(tuning);
  return maxima ? variant_for<2, true>(tuning) : variant_for<2, false>(tuning);
}

/// Tall tiles waste less work on their halo; short ones give a small grid enough warps to fill the card.
int default_tile_rows(const Domain& d) {
  const double cells = static_cast<double>(d.nx) * d.ny;
  return cells > 8e6 ? 16 : cells > 2e6 ? 8 : 4;
}

class MarchingKernel final : public GpuKernel {
 public:
  MarchingKernel(const Assignment& assignment, bool may_sleep)
      : GpuKernel(assignment.domain),
        variant_(choose_variant(assignment)),
        warps_(chosen_or(assignment.tuning.block_size, largest_block) / warp_size),
        map_(assignment, Memory::Device, variant_.columns,
             chosen_or(assignment.tuning.tile_rows, default_tile_rows(assignment.domain)), may_sleep) {}

  KernelResources resources() const override {
    return resources_of(reinterpret_cast<const void*>(variant_.function), warps_ * warp_size);
  }

 private:
  void queue_sweep() override {
    const Tiles& tiles = map_.tiles();
    variant_.function<<<blocks_for(tiles.across, warps_) * tiles.up, dim3(warp_size, warps_)>>>(domain(),
                                                                                                tiles);
  }

  Variant variant_;
  int warps_;
  TileMap map_;
};

}  // namespace

std::unique_ptr<Kernel> make_fused_kernel(const Assignment& assignment) {
  return std::make_unique<MarchingKernel>(assignment, false);
}

std::unique_ptr<Kernel> make_sparse_kernel(const Assignment& assignment) {
  return std::make_unique<MarchingKernel>(assignment, true);
}

}  // namespace spate
