// `fused` and `sparse`. They launch the very same code, and differ only in whether a tile may sleep.

#include <algorithm>
#include <optional>

#include "solver/kernels/gpu_kernel.h"
#include "solver/kernels/occupancy.cuh"
#include "solver/kernels/resident.h"
#include "solver/kernels/tile_sweep.cuh"

namespace spate {
namespace {

constexpr int largest_block = 128;

/// The tiles of a block mostly lie side by side.
template <class Ground, int Order, int Cells, bool KeepMaxima, int RegisterCap>
__global__ void __launch_bounds__(largest_block, blocks_for_cap(largest_block, RegisterCap))
    march_tiles(const __grid_constant__ Domain d, const __grid_constant__ Tiles tiles) {
  const Step step = d.control->step;
  if (step.active == 0) return;
  sweep_share<Ground, Order, Cells, KeepMaxima>(
      d, tiles, step, same_in_warp(static_cast<int>(blockIdx.x * blockDim.y + threadIdx.y)),
      static_cast<int>(gridDim.x * blockDim.y));
}

struct Variant {
  void (*function)(Domain, Tiles);
  int columns;
};

template <class Ground, int Order, int Cells, bool KeepMaxima>
Variant variant_with_cap(int register_cap) {
  constexpr int columns = StripShape<Order, Cells>::columns;
  if (register_cap == 64) return {march_tiles<Ground, Order, Cells, KeepMaxima, 64>, columns};
  if (register_cap == 96) return {march_tiles<Ground, Order, Cells, KeepMaxima, 96>, columns};
  return {march_tiles<Ground, Order, Cells, KeepMaxima, 128>, columns};
}

template <class Ground, int Order, bool KeepMaxima>
Variant variant_for(const Tuning& tuning) {
  if constexpr (Ground::columns == 1) {
    if (tuning.unroll == 2) return variant_with_cap<Ground, Order, 2, KeepMaxima>(tuning.register_cap);
    return variant_with_cap<Ground, Order, 1, KeepMaxima>(tuning.register_cap);
  } else {
    return {march_tiles<Ground, Order, 1, KeepMaxima, usual_register_cap<Ground>>,
            StripShape<Order, 1>::columns};
  }
}

Variant choose_variant(const Domain& d, const Tuning& tuning) {
  return with_scheme(d, [&]<class Ground, int Order>() {
    return d.maxima.peaks != nullptr ? variant_for<Ground, Order, true>(tuning)
                                     : variant_for<Ground, Order, false>(tuning);
  });
}

/// Choosing a block size or a register cap asks for launches at every step.
bool may_reside(const Tuning& chosen, const Domain& d, bool mostly_asleep) {
  return chosen.block_size == 0 && chosen.register_cap == 0 && ResidentLaunch::suits(d, mostly_asleep);
}

/// Large tiles waste less work on their halo; small ones give a small flood enough warps to fill the card.
/// The defaults are the quickest that `spate bench` finds on Hopper cards.
Tuning with_defaults(const Tuning& chosen, const Domain& d, bool mostly_asleep) {
  const double cells = static_cast<double>(d.nx) * d.ny;
  const bool large = cells > 4e6;
  const bool maxima = d.maxima.peaks != nullptr;
  // A flood that wets few tiles gains more from a resident launch than from two cells a thread, unless it is
  // at order 1 and has no special cells.
  const bool resides =
      mostly_asleep && may_reside(chosen, d, mostly_asleep) && (d.order == 2 || d.special_cells.count > 0);
  const int unroll = chosen_or(chosen.unroll, large && !resides ? 2 : 1);
  const int cap =
      chosen_or(chosen.register_cap, d.order == 2 ? (unroll == 2 ? 128 : 96) : (maxima ? 96 : 64));
  const int fewest_rows = d.pixels_per_cell > 1 && mostly_asleep && cells < 2e5 ? 2 : 4;
  const int rows =
      large ? (mostly_asleep && (d.order == 1 || resides) ? 8 : 16) : (cells > 2e6 ? 8 : fewest_rows);
  return {chosen_or(chosen.block_size, largest_block), cap, unroll, chosen_or(chosen.tile_rows, rows)};
}

class MarchingKernel final : public GpuKernel {
 public:
  MarchingKernel(const Assignment& assignment, bool may_sleep)
      : GpuKernel(assignment),
        tuning_(with_defaults(assignment.tuning, domain(), may_sleep && !assignment.mostly_wet)),
        variant_(choose_variant(domain(), tuning_)),
        map_(assignment, Memory::Device, variant_.columns, tuning_.tile_rows, may_sleep),
        blocks_(blocks_for(map_.tiles().count(), warps())) {
    const bool mostly_asleep = may_sleep && !assignment.mostly_wet;
    // Where most tiles are awake, a warp for each lets the card balance the load, which is up to 10% quicker.
    if (mostly_asleep) blocks_ = std::min(blocks_, resident_blocks(variant_.function, tuning_.block_size));
    if (tuning_.unroll == 1 && may_reside(assignment.tuning, domain(), mostly_asleep) &&
        ResidentLaunch::has_room_for(map_.tiles()))
      resident_.emplace();
  }

  void advance() override {
    if (!resident_) return GpuKernel::advance();
    for (open_batch(); read_control().step.active != 0;)
      resident_->take_some_steps(domain(), features(), map_.tiles());
  }

 private:
  KernelResources sweep_resources() const override {
    return resident_ ? ResidentLaunch::resources(domain())
                     : resources_of(variant_.function, tuning_.block_size);
  }

  unsigned warps() const { return tuning_.block_size / warp_size; }

  void queue_sweep() override {
    variant_.function<<<blocks_, dim3(warp_size, warps())>>>(domain(), map_.tiles());
  }

  Tuning tuning_;
  Variant variant_;
  TileMap map_;
  unsigned blocks_;
  std::optional<ResidentLaunch> resident_;
};

}  // namespace

std::unique_ptr<Kernel> make_fused_kernel(const Assignment& assignment) {
  return std::make_unique<MarchingKernel>(assignment, false);
}

std::unique_ptr<Kernel> make_sparse_kernel(const Assignment& assignment) {
  return std::make_unique<MarchingKernel>(assignment, true);
}

}  // namespace spate
