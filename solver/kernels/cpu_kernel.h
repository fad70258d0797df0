#pragma once

#include "solver/kernels/kernel.h"

namespace spate {

/// The stepping loop on the CPU, around a sweep that the kernel supplies.
class CpuKernel : public Kernel {
 public:
  void advance() final;

 protected:
  CpuKernel(const Domain& domain, bool threaded) : domain_(domain), threaded_(threaded) {}
  const Domain& domain() const { return domain_; }

 private:
  /// Updates the swept cells, and returns their largest wave speed.
  virtual float sweep(const Step& step) = 0;
  void update_special_cells(const Step& step) const;

  Domain domain_;
  bool threaded_;
};

}  // namespace spate
