#include "solver/kernels/resident.h"

#include <algorithm>

#include "solver/kernels/block_tiles.cuh"
#include "solver/kernels/occupancy.cuh"
#include "solver/kernels/special_cells.cuh"
#include "solver/kernels/tile_sweep.cuh"

namespace spate {
namespace {

template <class Ground>
constexpr int resident_warps = 65536 / usual_register_cap<Ground> / 128 * 128 / warp_size;

/// The block that keeps the books works through the tasks while the others wait. With this many, launches at
/// every step are quicker. A dry structure takes less time.
constexpr int too_many_tasks(bool mostly_dry) { return mostly_dry ? 512 : 128; }

template <class Ground>
__device__ void keep_books_throughout(const Domain& d, const AllFeatures& features, Signals& signals,
                                      unsigned steps) {
  __shared__ Control control;
  const Team team{thread_in_block(), resident_warps<Ground> * warp_size};
  if (team.leads()) control = *d.control;
  team.meet();
  const Bookkeeper<Ground> bookkeeper(d, features, control, team);
  for (unsigned n = 1; n <= steps && control.step.active != 0; ++n) {
    signals.await_swept(n * (gridDim.x - 1));
    bookkeeper.do_tasks();
    bookkeeper.close();
    bookkeeper.open();
    if (team.leads()) *d.control = control;
    signals.send(control.step, n);
  }
}

/// The processes follow a cell's update on the same thread, which needs no wait for the other cells.
template <class Ground>
__device__ __noinline__ void act_on_column(const Domain& d, const AllFeatures& features, Step step,
                                           std::ptrdiff_t k, std::uint32_t rows) {
  for (; rows != 0; rows >>= 1, k += d.pitch) {
    if ((rows & 1) != 0) Stepper<Ground>{{d, step}, features}.act_on_cell(k);
  }
}

template <class Ground, int Order>
__device__ __forceinline__ float step_tile(const Domain& d, const AllFeatures& features, const Tiles& tiles,
                                           const Step& step, int tile) {
  const float fastest = march_tile<Ground, Order, 1, true>(d, tiles, step, tile);
  if (!d.has_processes) return fastest;
  using Shape = StripShape<Order, 1>;
  const Cell place = tiles.place_of(tile);
  const int column = static_cast<int>(threadIdx.x) - Shape::halo_lanes;
  const Cell first{place.i * Shape::columns + column, place.j * tiles.rows};
  if (column >= 0 && column < Shape::columns && first.i < d.nx) {
    act_on_column<Ground>(d, features, step, d.index(first),
                          d.swept_from(first.i, first.j) & ~0U >> (swept_rows - tiles.rows));
  }
  __syncwarp();
  return fastest;
}

template <class Ground>
__device__ __noinline__ void share_work_beside(const Domain& d, const AllFeatures& features, Step step,
                                               int first_turn, int warps) {
  for (int turn = first_turn; turn < warps_beside_sweep(d); turn += warps) {
    const SpecialCell* updated = work_beside_sweep(Stepper<Ground>{{d, step}, features}, turn);
    if (d.has_processes && updated != nullptr)
      act_on_column<Ground>(d, features, step, d.index(updated->cell), 1);
    __syncwarp();
  }
}

template <class Ground>
__device__ void sweep_throughout(const Domain& d, const AllFeatures& features, const Tiles& tiles,
                                 Signals& signals, unsigned steps) {
  __shared__ Step shared_step;
  __shared__ BlockTiles share;
  __shared__ int fastest_bits;
  extern __shared__ int tile_list[];
  const auto blocks = static_cast<int>(gridDim.x - 1);
  const int warps = blocks * resident_warps<Ground>;
  const int warp = same_in_warp(static_cast<int>(threadIdx.y * blocks + blockIdx.x));
  if (thread_in_block() == 0) {
    shared_step = d.control->step;
    fastest_bits = 0;
  }
  share.deal(tiles, d.control->step.number, blocks, tile_list);
  __syncthreads();
  for (unsigned n = 1; shared_step.active != 0; ++n) {
    const Step step = shared_step;
    if (warp < warps_beside_sweep(d)) share_work_beside<Ground>(d, features, step, warp, warps);
    for (int tile; (tile = share.take(tiles, step, blocks, tile_list)) != BlockTiles::none;) {
      const float fastest = d.order == 1 ? step_tile<Ground, 1>(d, features, tiles, step, tile)
                                         : step_tile<Ground, 2>(d, features, tiles, step, tile);
      if (threadIdx.x == 0) atomicMax(&fastest_bits, __float_as_int(fastest));
    }
    clear_spare_plane(tiles, step, warp, warps);
    __syncthreads();
    if (thread_in_block() == 0)
      atomicMax(reinterpret_cast<int*>(&d.tallies->fastest.value), atomicExch(&fastest_bits, 0));
    signals.report_swept();
    if (n == steps) return;
    signals.await_swept(n * blocks);
    share.deal(tiles, step.number + 1, blocks, tile_list);
    signals.receive(shared_step, n);
  }
}

template <class Ground>
__global__ void __launch_bounds__(resident_warps<Ground>* warp_size, 1)
    take_steps(const __grid_constant__ Domain d, const __grid_constant__ AllFeatures features,
               const __grid_constant__ Tiles tiles, Signals* signals, unsigned steps) {
  if (blockIdx.x == gridDim.x - 1) return keep_books_throughout<Ground>(d, features, *signals, steps);
  sweep_throughout<Ground>(d, features, tiles, *signals, steps);
}

int fewest_sweepers(const Tiles& tiles) {
  return static_cast<int>(blocks_for(tiles.count(), BlockTiles::most));
}

}  // namespace

bool ResidentLaunch::suits(const Domain& d, bool mostly_asleep) {
  return d.maxima.peaks != nullptr && d.tasks < too_many_tasks(mostly_asleep) &&
         card_attribute(cudaDevAttrCooperativeLaunch) != 0 &&
         card_attribute(cudaDevAttrMultiProcessorCount) > 8;
}

bool ResidentLaunch::has_room_for(const Tiles& tiles) {
  return fewest_sweepers(tiles) < card_attribute(cudaDevAttrMultiProcessorCount);
}

void ResidentLaunch::take_some_steps(const Domain& d, const AllFeatures& features, const Tiles& tiles) {
  if (signals_.empty()) signals_ = {Memory::Device, sizeof(Signals) / sizeof(unsigned)};
  check_cuda(cudaMemsetAsync(signals_.data(), 0, sizeof(Signals), cudaStreamPerThread), "start stepping");
  // A launch ends every few milliseconds, so that the card can draw.
  const unsigned steps = static_cast<double>(d.nx) * d.ny > 2e6 ? 64 : 512;
  // A cooperative launch is one whose blocks are sure to be on the card together.
  cudaLaunchAttribute together{.id = cudaLaunchAttributeCooperative};
  together.val.cooperative = 1;
  // Floods that share the card leave a little of it free, for each other's starts and maps.
  const int company = SharingTheGpu::floods();
  const int room = (card_attribute(cudaDevAttrMultiProcessorCount) - (company > 1 ? 2 : 0)) / company;
  const int sweepers = std::max(room - 1, fewest_sweepers(tiles));
  with_ground(d, [&]<class Ground>(Ground) {
    const cudaLaunchConfig_t config{dim3(sweepers + 1),
                                    dim3(warp_size, resident_warps<Ground>),
                                    sizeof(int) * blocks_for(tiles.count(), sweepers),
                                    cudaStreamPerThread,
                                    &together,
                                    1};
    check_cuda(cudaLaunchKernelEx(&config, take_steps<Ground>, d, features, tiles,
                                  reinterpret_cast<Signals*>(signals_.data()), steps),
               "launch many steps");
  });
  // A copy that waited for the launch would hold up the other threads' copies.
  wait_for_gpu("take many steps");
}

KernelResources ResidentLaunch::resources(const Domain& d) {
  return with_ground(d, []<class Ground>(Ground) {
    return resources_of(take_steps<Ground>, resident_warps<Ground> * warp_size);
  });
}

}  // namespace spate
