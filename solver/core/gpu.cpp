#include "solver/core/gpu.h"

#if SPATE_WITH_CUDA
#include "solver/core/cuda_check.h"
#endif

namespace spate {

#if SPATE_WITH_CUDA

namespace {

GpuStatus ask_driver() {
  int count = 0;
  cudaDeviceProp card{};
  cudaError_t result = cudaGetDeviceCount(&count);
  if (result == cudaSuccess) result = cudaGetDeviceProperties(&card, 0);
  if (result != cudaSuccess) {
    static_cast<void>(cudaGetLastError());
    if (result == cudaErrorInsufficientDriver)
      return {.reason = "no NVIDIA driver, or one too old for this build"};
    return {.reason = cudaGetErrorString(result)};
  }
  if (card.major * 10 + card.minor < 75) return {.reason = std::string(card.name) + " is older than Turing"};
  return {
      .usable = true, .name = card.name, .device_count = count, .multiprocessors = card.multiProcessorCount};
}

}  // namespace

const GpuStatus& gpu_status() {
  static const GpuStatus status = ask_driver();
  return status;
}

void select_gpu(int device) { check_cuda(cudaSetDevice(device), "select a card"); }

std::size_t free_gpu_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  check_cuda(cudaMemGetInfo(&free, &total), "report its free memory");
  return free;
}

#else

const GpuStatus& gpu_status() {
  static const GpuStatus status{.reason = "this build has no CUDA; install the CUDA Toolkit and build again"};
  return status;
}

void select_gpu(int /*device*/) {}
std::size_t free_gpu_bytes() { return 0; }

#endif

}  // namespace spate
