#pragma once

// From Hopper on, a launch can get ready while the one before it is still running, which hides most of the
// gap between the two.

#include <cuda_runtime.h>

namespace spate {

/// Must come before a kernel started by `launch_early` touches memory.
__device__ __forceinline__ void wait_for_previous_launch() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/// Once every block has called this or ended, the next launch may get ready.
__device__ __forceinline__ void admit_next_launch() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/// Whether the code that this card runs was compiled with the two instructions above.
bool can_launch_early();

/// A failure is left for `check_launch`, so that it cannot leave a graph half recorded.
template <class... Parameters>
void launch_early(void (*kernel)(Parameters...), unsigned blocks, dim3 threads,
                  const Parameters&... arguments) {
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{
      blocks, threads, 0, cudaStreamPerThread, &early, can_launch_early() ? 1U : 0U};
  static_cast<void>(cudaLaunchKernelEx(&config, kernel, arguments...));
}

}  // namespace spate
