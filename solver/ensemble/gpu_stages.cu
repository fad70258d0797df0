#include <cub/device/device_select.cuh>

#include "solver/core/cuda_check.h"
#include "solver/ensemble/gpu_stages.h"

namespace spate {
namespace {

__global__ void draw_kernel(const __grid_constant__ BreachSpace space, DrawRound round, BreachSample* drawn,
                            bool* possible) {
  const int k = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (k >= round.count) return;
  const BreachSample sample = draw_breach(space, round.seed, round.first + k);
  drawn[k] = sample;
  possible[k] = broken_constraints(space, sample) == 0;
}

__global__ void route_kernel(const LevelPool* shared_pool, const BreachSample* samples, std::size_t count,
                             float* peaks) {
  const std::size_t k = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (k < count) peaks[k] = static_cast<float>(peak_outflow(*shared_pool, samples[k]));
}

}  // namespace

std::size_t draw_round_on_gpu(const BreachSpace& space, DrawRound round, int block_size,
                              Buffer<BreachSample>& accepted) {
  Buffer<bool> possible(Memory::Device, round.count);
  draw_kernel<<<blocks_for(round.count, block_size), block_size, 0, cudaStreamPerThread>>>(
      space, round, accepted.data(), possible.data());
  check_launch("draw breaches");

  // CUB's selection keeps the order of what it selects. Its first call only sizes the scratch memory.
  Buffer<int> kept(Memory::Device, 1);
  std::size_t bytes = 0;
  const auto compact = [&](void* scratch) {
    check_cuda(cub::DeviceSelect::Flagged(scratch, bytes, accepted.data(), possible.data(), kept.data(),
                                          round.count, cudaStreamPerThread),
               "gather breaches");
  };
  compact(nullptr);
  Buffer<std::byte> scratch(Memory::Device, bytes);
  compact(scratch.data());
  return kept.read_one();
}

void route_on_gpu(const LevelPool& pool, const BreachSample* samples, std::size_t count, float* peaks) {
  constexpr unsigned block_size = 128;
  // Threads read the table of areas at different places, which constant memory would serve one by one.
  const Buffer<LevelPool> shared_pool(Memory::Device, {&pool, 1});
  route_kernel<<<blocks_for(count, block_size), block_size, 0, cudaStreamPerThread>>>(shared_pool.data(),
                                                                                      samples, count, peaks);
  check_launch("route breaches");
  wait_for_gpu("route breaches");
}

}  // namespace spate
