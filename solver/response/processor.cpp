#include "solver/response/processor.h"

#include "solver/core/error.h"
#include "solver/core/gpu.h"

namespace spate {

bool takes_gpu(Processor processor, bool work_is_large) {
  if (processor == Processor::Automatic) return work_is_large && gpu_status().usable;
  if (processor == Processor::Gpu && !gpu_status().usable)
    throw InputError("the GPU cannot be used (" + gpu_status().reason + "); choose the CPU instead");
  return processor == Processor::Gpu;
}

}  // namespace spate
