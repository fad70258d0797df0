#pragma once

namespace spate {

/// Where a search or an optimisation runs. Both give the same answer.
enum class Processor { Automatic, Cpu, Gpu };

/// Whether to take the GPU for work that is, or is not, large enough to repay starting it.
/// Throws InputError if the GPU is demanded and cannot run.
bool takes_gpu(Processor processor, bool work_is_large);

}  // namespace spate
