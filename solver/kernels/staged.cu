// The four versions of Sataporn et al. (2021), each adding one technique to the one before.

#include "solver/kernels/staged.cuh"

namespace spate {
namespace {

__global__ void copy_water(const __grid_constant__ Domain from, const __grid_constant__ Domain to) {
  const auto k = static_cast<std::ptrdiff_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  const auto number = static_cast<int>(from.control->clock.steps);
  if (k < from.ny * from.pitch) to.before(number).store(k, from.before(number).load(k));
}

template <Storage Layout, int Cells>
std::unique_ptr<Kernel> make_capped_kernel(const Assignment& assignment, int default_cap) {
  return chosen_or(assignment.tuning.register_cap, default_cap) == 32
             ? make_staged_kernel<Technique<Layout, 32, Cells>>(assignment)
             : make_staged_kernel<Technique<Layout, 64, Cells>>(assignment);
}

}  // namespace

void convert_water(const Domain& from, const Domain& to) {
  copy_water<<<blocks_for(from.ny * from.pitch, 256), 256>>>(from, to);
  check_launch("convert the water's layout");
  wait_for_gpu("convert the water's layout");
}

std::unique_ptr<Kernel> make_naive_kernel(const Assignment& assignment) {
  return make_staged_kernel<Technique<Storage::ArrayOfStructures, no_register_cap, 1>>(assignment);
}

std::unique_ptr<Kernel> make_registers_kernel(const Assignment& assignment) {
  return make_capped_kernel<Storage::ArrayOfStructures, 1>(assignment, 32);
}

std::unique_ptr<Kernel> make_coalesced_kernel(const Assignment& assignment) {
  return make_capped_kernel<Storage::StructureOfArrays, 1>(assignment, 32);
}

std::unique_ptr<Kernel> make_unrolled_kernel(const Assignment& assignment) {
  return chosen_or(assignment.tuning.unroll, 2) == 2
             ? make_capped_kernel<Storage::StructureOfArrays, 2>(assignment, 64)
             : make_capped_kernel<Storage::StructureOfArrays, 4>(assignment, 64);
}

}  // namespace spate
