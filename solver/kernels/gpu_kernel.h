#pragma once

#include <optional>

#include "solver/core/cuda_check.h"
#include "solver/kernels/kernel.h"
#include "solver/kernels/side_stream.h"

namespace spate {

/// The stepping loop on the GPU, around a sweep that the kernel supplies. Steps are queued in CUDA graphs and
/// plan themselves on the device; the host only looks in now and then to see whether the batch is over.
class GpuKernel : public Kernel {
 public:
  void advance() override;
  KernelResources resources() const final;

 protected:
  explicit GpuKernel(const Assignment& assignment)
      : domain_(assignment.domain), features_(assignment.features) {}
  Domain& domain() { return domain_; }
  const Domain& domain() const { return domain_; }
  /// Plans the first step of a batch.
  void open_batch();
  Control read_control() const;
  const AllFeatures& features() const { return features_; }

 private:
  /// Queues the launches that update the swept cells and offer their wave speeds to the tallies. They
  /// write no other cell, and each must do nothing when the step is not active.
  virtual void queue_sweep() = 0;
  virtual KernelResources sweep_resources() const = 0;
  void queue_step();
  void queue_steps(std::int64_t count);

  Domain domain_;
  const AllFeatures& features_;
  std::optional<SideStream> beside_;  // for special cells and probes, if there are any
  CudaHandle<cudaGraphExec_t, cudaGraphExecDestroy> graph_;
  int launches_a_step_ = 0;
};

}  // namespace spate
