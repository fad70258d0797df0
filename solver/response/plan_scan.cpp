#include "solver/response/plan_scan.h"

namespace spate {

PlanScanner::PlanScanner(std::span<const Worth> options, std::span<const Worth> front, std::int64_t budget,
                         bool on_gpu)
    : scan_{.options = options.data(),
            .front = front.data(),
            .option_count = static_cast<std::uint32_t>(options.size()),
            .front_size = front.size(),
            .budget = budget} {
  if (!on_gpu) return;
  gpu_options_ = {Memory::Device, options};
  gpu_front_ = {Memory::Device, front};
  gpu_hit_count_ = {Memory::Device, 1};
}

std::vector<ScanHit> PlanScanner::scan(std::span<const Worth> starts, Worth to_beat) {
  scan_.starts = starts.data();
  scan_.start_count = static_cast<std::uint32_t>(starts.size());
  scan_.to_beat = to_beat;
  if constexpr (SPATE_WITH_CUDA) {
    if (!gpu_hit_count_.empty()) return scan_on_gpu(scan_);
  }

  std::vector<ScanHit> hits;
#pragma omp parallel if (scan_.pair_count() > 10'000)
  {
    std::vector<ScanHit> own;
#pragma omp for nowait
    for (std::uint32_t pair = 0; pair < scan_.pair_count(); ++pair) {
      const Worth worth = scan_.worth_of(pair);
      if (is_better(worth, to_beat)) own.push_back({worth, pair});
    }
#pragma omp critical
    hits.insert(hits.end(), own.begin(), own.end());
  }
  return hits;
}

}  // namespace spate
