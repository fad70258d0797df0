#pragma once

// The scheme as Sataporn et al. (2021) arrange it: a launch for each stage, with every intermediate result
// kept in memory. `naive`, `registers`, `coalesced` and `unrolled` are four settings of one Technique.

#include "solver/core/buffer.h"
#include "solver/ground/grounds.h"
#include "solver/kernels/gpu_kernel.h"
#include "solver/kernels/occupancy.cuh"
#include "solver/kernels/warp.cuh"

namespace spate {

enum class Storage { ArrayOfStructures, StructureOfArrays };

inline constexpr int no_register_cap = 255;
inline constexpr int largest_staged_block = 256;

template <Storage Layout, int RegisterCap, int CellsPerThread>
struct Technique {
  static constexpr bool interleaved = Layout == Storage::ArrayOfStructures;
  static constexpr int register_cap = RegisterCap;
  static constexpr int cells = CellsPerThread;
};

/// A field of structures in either storage.
template <class T, bool Interleaved>
struct StagedField {
  float* origin;
  std::ptrdiff_t plane;

  __device__ float* place(std::ptrdiff_t k, std::size_t m) const {
    const auto member = static_cast<std::ptrdiff_t>(m);
    return origin +
           (Interleaved ? k * static_cast<std::ptrdiff_t>(float_count<T>) + member : member * plane + k);
  }
  __device__ T load(std::ptrdiff_t k) const {
    return assemble<T>([&](std::size_t m) { return __ldg(place(k, m)); });
  }
  __device__ void store(std::ptrdiff_t k, const T& value) const {
    take_apart(value, [&](std::size_t m, float member) { *place(k, m) = member; });
  }
};

template <class Ground, class Tech>
struct StagedFields {
  StagedField<typename Ground::Profile, Tech::interleaved> profiles;
  StagedField<Exchange, Tech::interleaved> east, north;
};

/// A stage computes one result a cell, then stores it. The two are apart so that an unrolled thread has all
/// its loads in flight before its first store.
template <class Ground, int Order, class Tech>
struct StageBase {
  using Fields = StagedFields<Ground, Tech>;
  const Domain& d;
  const Fields& fields;
  Step step;

  __device__ WaterFields with_known_stride(WaterFields water) const {
    if constexpr (Tech::interleaved) return {water.h, water.h + 1, water.h + 2, 3};
    water.stride = 1;
    return water;
  }
  __device__ WaterFields before() const { return with_known_stride(d.before(step.number)); }
  __device__ auto profile(std::ptrdiff_t k) const {
    return Order == 1 ? profile_at<Ground, 1>(d, before(), step, k) : fields.profiles.load(k);
  }
  __device__ void finish() const {}
};

template <class Ground, int Order, class Tech>
struct ReconstructStage : StageBase<Ground, Order, Tech> {
  static constexpr int border_low = 1, border_high = 1;

  __device__ auto compute(int i, int j) const {
    return profile_at<Ground, Order>(this->d, this->before(), this->step, this->d.index(i, j));
  }
  __device__ void store(int i, int j, const typename Ground::Profile& profile) {
    this->fields.profiles.store(this->d.index(i, j), profile);
  }
};

template <class Ground, int Order, class Tech>
struct FluxStage : StageBase<Ground, Order, Tech> {
  static constexpr int border_low = 1, border_high = 0;
  struct Pair {
    Exchange east, north;
  };

  __device__ Pair compute(int i, int j) const {
    const Domain& d = this->d;
    const std::ptrdiff_t k = d.index(i, j);
    const auto here = this->profile(k);
    return {exchange_between<Ground, Order>(here, this->profile(k + 1), Axis::X, d.bed[k + 1] - d.bed[k],
                                            this->step),
            exchange_between<Ground, Order>(here, this->profile(k + d.pitch), Axis::Y,
                                            d.bed[k + d.pitch] - d.bed[k], this->step)};
  }
  __device__ void store(int i, int j, const Pair& fluxes) {
    this->fields.east.store(this->d.index(i, j), fluxes.east);
    this->fields.north.store(this->d.index(i, j), fluxes.north);
  }
};

template <class Ground, int Order, class Tech>
struct UpdateStage : StageBase<Ground, Order, Tech> {
  static constexpr int border_low = 0, border_high = 0;
  struct Change {
    Outcome now;
    Column before;
    bool swept;
  };
  float fastest = 0;

  __device__ Change compute(int i, int j) const {
    const Domain& d = this->d;
    const StagedFields<Ground, Tech>& f = this->fields;
    const std::ptrdiff_t k = d.index(i, j);
    const auto column = column_at<Ground>(d, this->before(), k);
    const auto profile = this->profile(k);
    return {update<Ground>(
                d, k, column,
                outflow<Order>(f.east.load(k - 1), f.east.load(k), surface_push<Ground>(profile, Axis::X)),
                outflow<Order>(f.north.load(k - d.pitch), f.north.load(k),
                               surface_push<Ground>(profile, Axis::Y)),
                this->step, d.roughness_at(k)),
            column, (d.swept_from(i, j) & 1) != 0};
  }
  __device__ void store(int i, int j, const Change& change) {
    if (!change.swept) return;
    const Domain& d = this->d;
    const std::ptrdiff_t k = d.index(i, j);
    this->with_known_stride(d.after(this->step.number)).store(k, change.now);
    record_if_kept<Ground>(d, k, change.before, change.now, this->step);
    fastest = larger(fastest, wave_speed(change.now));
  }
  __device__ void finish() const {
    const float in_warp = warp_maximum(fastest);
    if ((threadIdx.y * blockDim.x + threadIdx.x) % warp_size == 0) this->d.tallies->fastest.offer(in_warp);
  }
};

/// A thread takes `Tech::cells` cells, one north of another. Rows start a warp early where a stage needs
/// column −1, so that warps stay on cache lines.
template <class Stage, class Tech>
__global__ void __launch_bounds__(largest_staged_block,
                                  blocks_for_cap(largest_staged_block, Tech::register_cap))
    run_stage(const __grid_constant__ Domain d, const __grid_constant__ typename Stage::Fields fields,
              int blocks_across) {
  Stage stage{{d, fields, d.control->step}};
  if (stage.step.active == 0) return;
  const int i =
      static_cast<int>(blockIdx.x % blocks_across * blockDim.x + threadIdx.x) - Stage::border_low * warp_size;
  const int first = static_cast<int>(blockIdx.x / blocks_across * blockDim.y + threadIdx.y) * Tech::cells -
                    Stage::border_low;
  const int last = d.ny - 1 + Stage::border_high;
  if (i >= -Stage::border_low && i < d.nx + Stage::border_high && first <= last) {
    decltype(stage.compute(0, 0)) results[Tech::cells];
#pragma unroll
    for (int c = 0; c < Tech::cells; ++c) results[c] = stage.compute(i, min(first + c, last));
#pragma unroll
    for (int c = 0; c < Tech::cells; ++c) {
      if (first + c <= last) stage.store(i, first + c, results[c]);
    }
  }
  stage.finish();
}

/// Copies the water between the simulation's arrays and an array of structures.
void convert_water(const Domain& from, const Domain& to);

template <class Ground, int Order, class Tech>
class StagedKernel final : public GpuKernel {
 public:
  explicit StagedKernel(const Assignment& assignment)
      : GpuKernel(assignment),
        simulation_(assignment.domain),
        block_(block_shape(chosen_or(assignment.tuning.block_size, largest_staged_block))) {
    if (Order == 2) fields_.profiles = make_field<typename Ground::Profile>();
    fields_.east = make_field<Exchange>();
    fields_.north = make_field<Exchange>();
    if constexpr (Tech::interleaved) {
      for (WaterFields& water : domain().water) {
        float* first = make_field<Water>().origin;
        water = {first, first + 1, first + 2, 3};
      }
    }
  }

  void advance() override {
    if (Tech::interleaved) convert_water(simulation_, domain());
    GpuKernel::advance();
    if (Tech::interleaved) convert_water(domain(), simulation_);
  }

 private:
  KernelResources sweep_resources() const override {
    const auto threads = static_cast<int>(block_.x * block_.y);
    const KernelResources flux = resources_of(run_stage<FluxStage<Ground, Order, Tech>, Tech>, threads);
    const KernelResources update = resources_of(run_stage<UpdateStage<Ground, Order, Tech>, Tech>, threads);
    return flux.registers > update.registers ? flux : update;
  }

  /// Square blocks are the usual first choice; a coalesced kernel keeps each warp within one row.
  static dim3 block_shape(int threads) {
    const int width = Tech::interleaved ? 16 : 64;
    return {static_cast<unsigned>(width), static_cast<unsigned>(threads / width)};
  }

  template <class T>
  StagedField<T, Tech::interleaved> make_field() {
    const std::ptrdiff_t origin = 3 * simulation_.pitch;
    const std::ptrdiff_t plane = origin + (simulation_.ny + 3) * simulation_.pitch;
    scratch_.emplace_back(Memory::Device, plane * float_count<T>);
    return {scratch_.back().data() + origin * (Tech::interleaved ? float_count<T> : 1), plane};
  }

  template <class Stage>
  void queue() {
    const unsigned across =
        blocks_for(Stage::border_low * warp_size + domain().nx + Stage::border_high, block_.x);
    const unsigned up =
        blocks_for(Stage::border_low + domain().ny + Stage::border_high, block_.y * Tech::cells);
    run_stage<Stage, Tech><<<across * up, block_>>>(domain(), fields_, static_cast<int>(across));
  }

  void queue_sweep() override {
    if constexpr (Order == 2) queue<ReconstructStage<Ground, Order, Tech>>();
    queue<FluxStage<Ground, Order, Tech>>();
    queue<UpdateStage<Ground, Order, Tech>>();
  }

  Domain simulation_;
  dim3 block_;
  std::vector<Buffer<float>> scratch_;
  StagedFields<Ground, Tech> fields_{};
};

template <class Tech>
std::unique_ptr<Kernel> make_staged_kernel(const Assignment& assignment) {
  return with_scheme(assignment.domain, [&]<class Ground, int Order>() -> std::unique_ptr<Kernel> {
    return std::make_unique<StagedKernel<Ground, Order, Tech>>(assignment);
  });
}

}  // namespace spate
