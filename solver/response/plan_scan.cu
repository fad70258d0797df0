#include "solver/core/cuda_check.h"
#include "solver/response/plan_scan.h"

namespace spate {
namespace {

constexpr unsigned scan_block = 256;

__global__ void scan_pairs(Scan scan, ScanHit* hits, std::uint32_t* hit_count) {
  const std::uint32_t pair = blockIdx.x * blockDim.x + threadIdx.x;
  if (pair >= scan.pair_count()) return;
  const Worth worth = scan.worth_of(pair);
  if (is_better(worth, scan.to_beat)) hits[atomicAdd(hit_count, 1)] = {worth, pair};
}

}  // namespace

std::vector<ScanHit> PlanScanner::scan_on_gpu(Scan scan) {
  if (scan.pair_count() == 0) return {};
  if (gpu_starts_.size() < scan.start_count) {
    gpu_starts_ = {Memory::Device, scan.start_count};
    gpu_hits_ = {Memory::Device, scan.pair_count()};
  }
  gpu_starts_.write({scan.starts, scan.start_count});
  gpu_hit_count_.write_one(0);
  scan.starts = gpu_starts_.data();
  scan.options = gpu_options_.data();
  scan.front = gpu_front_.data();
  scan_pairs<<<blocks_for(scan.pair_count(), scan_block), scan_block, 0, cudaStreamPerThread>>>(
      scan, gpu_hits_.data(), gpu_hit_count_.data());
  check_launch("scan plans");
  std::vector<ScanHit> hits(gpu_hit_count_.read_one());
  gpu_hits_.read(hits);
  return hits;
}

}  // namespace spate
