#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/memory.h"

namespace spate {

/// Choices among a kernel's built variants. Zero takes the kernel's default.
struct Tuning {
  int block_size = 0;    // threads a block
  int register_cap = 0;  // registers a thread
  int unroll = 0;        // cells a thread, side by side
  int tile_rows = 0;     // rows that a warp marches over
  bool operator==(const Tuning&) const = default;
};

/// The values that a kernel accepts for each part of a Tuning; empty where it has no choice.
struct TuningChoices {
  std::vector<int> block_size, register_cap, unroll, tile_rows;
};

/// What the kernel's heaviest stage takes from the GPU. All zero for a CPU kernel.
struct KernelResources {
  int registers = 0;
  double occupancy = 0;     // share of a multiprocessor's threads that can be resident
  int launches_a_step = 0;  // of all stages; 0 before many steps, or where one launch takes many
};

class Kernel;
struct Assignment;

struct KernelInfo {
  std::string_view name;
  std::string_view summary;
  Memory memory = Memory::Host;
  TuningChoices choices;
  std::unique_ptr<Kernel> (*make)(const Assignment&) = nullptr;

  /// Why it cannot run here; empty if it can.
  std::string obstacle() const;
};

/// The eight kernels, from `serial` to `sparse`.
std::span<const KernelInfo> kernel_catalogue();

/// Resolves a name or "auto". Throws InputError if it is unknown or cannot run.
const KernelInfo& choose_kernel(std::string_view name);

/// One line saying which kernel "auto" takes, and why.
std::string explain_automatic_kernel();

/// While it lives, the calling thread's floods are counted among those that step side by side on the card.
class SharingTheGpu {
 public:
  SharingTheGpu();
  ~SharingTheGpu();
  SharingTheGpu(const SharingTheGpu&) = delete;
  SharingTheGpu& operator=(const SharingTheGpu&) = delete;

  /// At least 1.
  static int floods();
};

/// Threads for CPU work started by the calling thread; 0 takes every core.
void set_cpu_threads(int threads);

}  // namespace spate
