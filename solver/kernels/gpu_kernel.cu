#include "solver/kernels/gpu_kernel.h"

#include <algorithm>

#include "solver/kernels/special_cells.cuh"

namespace spate {
namespace {

constexpr int team_size = 128;
constexpr int steps_per_graph = 32;

template <class Ground>
__global__ void __launch_bounds__(team_size, 4)
    step_special_cells(const __grid_constant__ Domain d, const __grid_constant__ AllFeatures features) {
  const Step step = d.control->step;
  if (step.active == 0) return;
  work_beside_sweep(Stepper<Ground>{{d, step}, features},
                    static_cast<int>(blockIdx.x * blockDim.y + threadIdx.y));
}

template <class Ground>
__global__ void __launch_bounds__(team_size)
    act_on_cells(const __grid_constant__ Domain d, const __grid_constant__ AllFeatures features) {
  const Step step = d.control->step;
  const auto k = static_cast<std::ptrdiff_t>(blockIdx.x) * team_size + threadIdx.x;
  if (step.active != 0 && k < d.ny * d.pitch) Stepper<Ground>{{d, step}, features}.act_on_cell(k);
}

/// Apart from the books, whose many registers would leave room for few tasks at once.
template <class Ground>
__global__ void __launch_bounds__(team_size, 8)
    do_tasks(const __grid_constant__ Domain d, const __grid_constant__ AllFeatures features) {
  const Step step = d.control->step;
  const int task = static_cast<int>(blockIdx.x * team_size + threadIdx.x) / gpu_crew_size;
  if (step.active != 0 && task < d.tasks) Stepper<Ground>{{d, step}, features}.work(task);
}

/// Closes a step and opens the next, on a copy of the control block in shared memory.
template <class Ground>
__global__ void __launch_bounds__(team_size, 1)
    keep_books(const __grid_constant__ Domain d, const __grid_constant__ AllFeatures features,
               bool after_step) {
  __shared__ Control control;
  const Team team{static_cast<int>(threadIdx.x), team_size};
  if (team.leads()) control = *d.control;
  team.meet();
  const Bookkeeper<Ground> bookkeeper(d, features, control, team);
  if (after_step) {
    if (control.step.active == 0) return;
    bookkeeper.close();
  }
  bookkeeper.open();
  if (team.leads()) *d.control = control;
}

/// A step queued past the end of the batch does nothing but still costs a launch. So queue only part of what
/// the present Δt suggests, and look again.
std::int64_t steps_to_queue(const Control& control) {
  const Limits& limits = control.limits;
  const double end = std::min({limits.until, limits.duration, limits.next_event});
  const double likely = (end - control.clock.time) / std::max(control.step.dt, 1e-30f);
  const double wanted =
      likely > 2 * steps_per_graph ? std::min(0.5 * likely, 16.0 * steps_per_graph) : likely + 1;
  auto count = std::min(static_cast<std::int64_t>(wanted), limits.last_step - control.clock.steps);
  if (count > steps_per_graph) count -= count % steps_per_graph;
  return count;
}

}  // namespace

Control GpuKernel::read_control() const {
  Control control{};
  copy_rows(&control, Memory::Host, domain_.control, Memory::Device, {sizeof control});
  return control;
}

KernelResources GpuKernel::resources() const {
  KernelResources taken = sweep_resources();
  taken.launches_a_step = launches_a_step_;
  return taken;
}

void GpuKernel::open_batch() {
  with_ground(domain_,
              [&]<class Ground>(Ground) { keep_books<Ground><<<1, team_size>>>(domain_, features_, false); });
  check_launch("start stepping");
}

void GpuKernel::advance() {
  if (!beside_ && warps_beside_sweep(domain_) > 0) beside_.emplace();
  open_batch();
  for (Control control = read_control(); control.step.active != 0; control = read_control()) {
    queue_steps(steps_to_queue(control));
  }
}

void GpuKernel::queue_step() {
  with_ground(domain_, [&]<class Ground>(Ground) {
    if (beside_) beside_->fork();
    queue_sweep();
    if (beside_) {
      // Queued second, they fill the sweep's tail.
      constexpr int warps = team_size / warp_size;
      step_special_cells<Ground>
          <<<blocks_for(warps_beside_sweep(domain_), warps), dim3(warp_size, warps), 0, beside_->stream()>>>(
              domain_, features_);
      beside_->join();
    }
    if (domain_.has_processes) {
      act_on_cells<Ground>
          <<<blocks_for(domain_.ny * domain_.pitch, team_size), team_size>>>(domain_, features_);
    }
    if (domain_.tasks > 0) {
      do_tasks<Ground>
          <<<blocks_for(domain_.tasks, team_size / gpu_crew_size), team_size>>>(domain_, features_);
    }
    keep_books<Ground><<<1, team_size>>>(domain_, features_, true);
  });
}

void GpuKernel::queue_steps(std::int64_t count) {
  if (count >= steps_per_graph && !graph_) {
    check_cuda(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeThreadLocal),
               "record a graph");
    for (int step = 0; step < steps_per_graph; ++step) queue_step();
    cudaGraph_t recorded = nullptr;
    check_cuda(cudaStreamEndCapture(cudaStreamPerThread, &recorded), "record a graph");
    const CudaHandle<cudaGraph_t, cudaGraphDestroy> owner(recorded);
    std::size_t nodes = 0;
    check_cuda(cudaGraphGetNodes(recorded, nullptr, &nodes), "record a graph");
    launches_a_step_ = static_cast<int>(nodes / steps_per_graph);
    cudaGraphExec_t graph = nullptr;
    check_cuda(cudaGraphInstantiateWithFlags(&graph, recorded, 0), "prepare a graph");
    graph_.reset(graph);
  }
  for (; count >= steps_per_graph; count -= steps_per_graph) {
    check_cuda(cudaGraphLaunch(graph_.get(), cudaStreamPerThread), "launch a graph of steps");
  }
  for (; count > 0; --count) queue_step();
  check_launch("launch a step");
}

}  // namespace spate
