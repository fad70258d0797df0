#include "app/commands/kernel_list.h"

#include <CLI/CLI.hpp>

namespace spate {

std::vector<const KernelInfo*> kernels_named(const std::string& names) {
  std::vector<const KernelInfo*> kernels;
  if (names == "all") {
    for (const KernelInfo& kernel : kernel_catalogue()) {
      if (kernel.obstacle().empty()) kernels.push_back(&kernel);
    }
  } else {
    for (const std::string& name : CLI::detail::split(names, ',')) kernels.push_back(&choose_kernel(name));
  }
  return kernels;
}

}  // namespace spate
