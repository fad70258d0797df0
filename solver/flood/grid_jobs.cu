#include "solver/flood/grid_jobs.h"

#include "solver/core/cuda_check.h"

namespace spate {
namespace {

constexpr unsigned job_block = 256;

template <class Job>
__global__ void run_job_on_cells(const __grid_constant__ Job job, int columns, unsigned blocks_across) {
  const auto i = static_cast<int>(blockIdx.x % blocks_across * job_block + threadIdx.x);
  if (i < columns) job(i, static_cast<int>(blockIdx.x / blocks_across));
}

}  // namespace

template <class Job>
void run_on_gpu(const Job& job, int columns, int rows) {
  const unsigned across = blocks_for(columns, job_block);
  run_job_on_cells<<<across * rows, job_block>>>(job, columns, across);
  check_launch("start work on the grid");
  wait_for_gpu("work on the grid");
}

template void run_on_gpu(const FillJob&, int, int);
template void run_on_gpu(const PrepareJob&, int, int);
template void run_on_gpu(const StartJob&, int, int);
template void run_on_gpu(const RestartArrivalJob&, int, int);
template void run_on_gpu(const RaiseGroundJob&, int, int);
template void run_on_gpu(const ReadBedJob&, int, int);
template void run_on_gpu(const MapJob&, int, int);
template void run_on_gpu(const InspectJob&, int, int);
template void run_on_gpu(const PublishJob&, int, int);
template void run_on_gpu(const SumDepthJob&, int, int);

}  // namespace spate
